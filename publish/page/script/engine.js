// The page's end of the line to its worker.

// From disk, a module worker starts from a data address, but not from a blob.
const worker = new Worker(import.meta.resolve("page/worker.js"), { type: "module" });

/** @type {Promise<never>} */
const crashed = new Promise((_, reject) => {
  worker.onerror = (event) => reject(new Error(event.message || "Its worker could not start."));
});

/** @param {Message} message @returns {Promise<Reply>} */
export function send(message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  const answered = new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.reply);
    };
  });
  return Promise.race([answered, crashed]);
}

/** Hands over Python, which the document then has no more need to hold. */
export function startEngine() {
  /** @type {Record<string, string>} */
  const files = {};
  for (const script of document.querySelectorAll("script[data-file]")) {
    files[script.getAttribute("data-file") ?? ""] = script.textContent ?? "";
    script.remove();
  }
  return send({ files });
}
