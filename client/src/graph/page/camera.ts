// Which part of the graph is in view.

const LEAST = 0.1;
const MOST = 3;
const FITTED_MOST = 1.15;
/** Below this the text cannot be read, so a larger graph starts at its outcome instead of whole. */
const LEGIBLE = 0.85;
const DRAG_THRESHOLD = 4;

/** Pans and zooms. It keeps the graph framed until the user moves it. */
export class Camera {
  /** Whether the last press became a drag, and so was no click. */
  dragged = false;
  #x = 0;
  #y = 0;
  #scale = 1;
  #size = { width: 1, height: 1 };
  #following = true;
  #focus: Element | null = null;

  constructor(
    private readonly canvas: Element,
    private readonly viewport: Element,
  ) {
    new ResizeObserver(() => this.#following && this.#start()).observe(canvas);
    canvas.addEventListener('wheel', (event) => this.#onWheel(event as WheelEvent), { passive: false });
    canvas.addEventListener('pointerdown', (event) => this.#drag(event as PointerEvent));
  }

  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { left, top } = this.canvas.getBoundingClientRect();
    this.zoom(Math.exp(-event.deltaY / 500), event.clientX - left, event.clientY - top);
  }

  #drag(press: PointerEvent): void {
    const ended = new AbortController();
    let last = press;
    this.dragged = false;
    const onMove = (move: PointerEvent): void => {
      this.dragged ||=
        Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY) > DRAG_THRESHOLD;
      if (move.buttons === 0) ended.abort();
      else if (this.dragged) this.pan(move.clientX - last.clientX, move.clientY - last.clientY);
      last = move;
    };
    window.addEventListener('pointermove', onMove, { signal: ended.signal });
    window.addEventListener('pointerup', () => ended.abort(), { signal: ended.signal });
  }

  #apply(following: boolean): void {
    this.#following = following;
    this.viewport.setAttribute('transform', `translate(${this.#x} ${this.#y}) scale(${this.#scale})`);
  }

  frame(size: { width: number; height: number }, focus: Element | null): void {
    this.#size = size;
    this.#focus = focus;
    if (this.#following) this.#start();
  }

  #start(): void {
    this.fit(LEGIBLE);
    if (this.#focus) this.bringIntoView(this.#focus);
    this.#following = true;
  }

  fit(least = LEAST): void {
    const { clientWidth, clientHeight } = this.canvas;
    const { width, height } = this.#size;
    this.#scale = Math.max(least, Math.min(FITTED_MOST, clientWidth / width, clientHeight / height));
    this.#x = (clientWidth - width * this.#scale) / 2;
    this.#y = (clientHeight - height * this.#scale) / 2;
    this.#apply(false);
  }

  pan(right: number, down: number): void {
    this.#x += right;
    this.#y += down;
    this.#apply(false);
  }

  zoom(factor: number, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2): void {
    const step = Math.min(MOST, Math.max(LEAST, this.#scale * factor)) / this.#scale;
    this.#scale *= step;
    this.pan((x - this.#x) * (1 - step), (y - this.#y) * (1 - step));
  }

  bringIntoView(element: Element): void {
    const frame = this.canvas.getBoundingClientRect();
    const box = element.getBoundingClientRect();
    const right = Math.max(0, frame.left - box.left) - Math.max(0, box.right - frame.right);
    const down = Math.max(0, frame.top - box.top) - Math.max(0, box.bottom - frame.bottom);
    if (right !== 0 || down !== 0) this.pan(right + Math.sign(right) * 16, down + Math.sign(down) * 16);
  }
}
