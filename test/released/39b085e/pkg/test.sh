echo all passed
