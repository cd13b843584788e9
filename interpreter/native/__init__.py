"""The back end that runs the IR as WebAssembly. What it cannot do, it traps for the reference to do."""
