// Runs Python, away from the page, so that the page never freezes. It can import no other module of ours.

/** No request leaves for this address: `fetch` is replaced below. */
const NOWHERE = "https://pyodide.invalid/";

/** @type {any} */
let makeSitting;
/** @type {{ answer(request: string): string }} */
let sitting;

/** @param {string} packed */
async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @param {Record<string, string>} packed */
async function unpackAll(packed) {
  const entries = Object.entries(packed).map(async ([name, each]) => [name, await unpack(each)]);
  return /** @type {Record<string, ArrayBuffer>} */ (Object.fromEntries(await Promise.all(entries)));
}

/** @param {ArrayBuffer} source @param {string} name Stack traces give this, and not all of the address. */
function importFrom(source, name) {
  const text = `${new TextDecoder().decode(source)}\n//# sourceURL=${name}`;
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`);
}

/** @param {Record<string, ArrayBuffer>} files */
async function startPython(files) {
  globalThis.fetch = async (address) =>
    new Response(files[String(address).slice(NOWHERE.length)], {
      headers: { "Content-Type": "application/wasm" },
    });
  // Pyodide only warns if a browser cannot run it, and then waits for ever.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw new Error("This browser is too old.");
  const { loadPyodide } = await importFrom(files["pyodide.mjs"], "pyodide.mjs");
  const core = await importFrom(files["pyodide.asm.mjs"], "pyodide.asm.mjs");
  const python = await loadPyodide({
    indexURL: NOWHERE,
    createPyodideModule: core.default,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  python.unpackArchive(files["python.zip"], "zip");
  // Starting makes many objects and little garbage, and collecting would take a third of the time.
  python.pyimport("gc").set_threshold(500_000);
  makeSitting = python.pyimport("cardwright.publish.page.sitting").Sitting;
}

/** A running module, as browser_host.py wants it. @param {BufferSource | undefined} binary */
function instantiate(binary) {
  if (!binary) return undefined;
  /** @type {any} */
  let exports;
  try {
    exports = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports;
  } catch {
    return undefined; // too little memory; the bots then say that they are weaker
  }
  const words = new BigInt64Array(exports.memory.buffer);
  return {
    size: words.length,
    /** @param {number} start @param {number} stop */
    read: (start, stop) => words.subarray(start, stop),
    /** @param {number} start @param {number} step @param {{ toJs(): Uint8Array }} bytes */
    write(start, step, bytes) {
      new BigInt64Array(bytes.toJs().buffer).forEach((word, place) => {
        words[start + place * step] = word;
      });
    },
    /** @param {string} name @param {(number | bigint)[]} values */
    call(name, ...values) {
      try {
        return exports[name](...values.map(BigInt));
      } catch (error) {
        if (error instanceof TypeError) throw error;
        return "trapped"; // or out of stack, which each browser reports in its own way
      }
    },
  };
}

/** @param {Message} message */
async function obey(message) {
  if ("order" in message) return JSON.parse(sitting.answer(JSON.stringify(message.order)));
  if ("files" in message) return startPython(await unpackAll(message.files));
  const modules = await unpackAll(message.game.modules);
  sitting = makeSitting(message.game.save, (/** @type {string} */ key) => instantiate(modules[key]));
}

self.onmessage = ({ data, ports: [port] }) =>
  obey(data).then(
    (reply) => port.postMessage({ reply }),
    (error) => port.postMessage({ error: String(error.message).trim().split("\n").at(-1) }),
  );
