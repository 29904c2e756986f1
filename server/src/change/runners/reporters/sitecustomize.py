"""Every Python of a test command loads this first. It acts only once unittest or tox is imported."""

import os
import sys

_FOLDER = os.path.dirname(os.path.abspath(__file__))


def _pass_through_tox():
    """tox gives its commands only the variables that the project lists."""
    import subprocess

    import goalpost_records

    start = subprocess.Popen.__init__

    def start_with_ours(process, *args, **options):
        env = options.get("env")
        for name, ours in goalpost_records.added.items() if env is not None else ():
            own = env.get(name, "")
            if name.startswith("PYT") and ours[:-1] not in own:
                env = options["env"] = dict(env, **{name: ours + own if own else ours[:-1]})
        if env is not None:
            options["env"] = dict(env, PYTHONDONTWRITEBYTECODE="1")
        start(process, *args, **options)

    subprocess.Popen.__init__ = start_with_ours


def _listen_to_unittest():
    import goalpost_unittest

    goalpost_unittest.install()


class _ImportWatcher:
    actions = {"unittest.main": _listen_to_unittest, "tox": _pass_through_tox}

    def find_spec(self, name, _path=None, _target=None):
        self.actions.pop(name, lambda: None)()


def _load_users_own():
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec

    spec = PathFinder.find_spec("sitecustomize", [path for path in sys.path if os.path.abspath(path) != _FOLDER])
    if spec:
        sys.modules["goalpost_sitecustomize"] = sys.modules["sitecustomize"]
        sys.modules["sitecustomize"] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules["sitecustomize"])


sys.meta_path.insert(0, _ImportWatcher())
_load_users_own()
