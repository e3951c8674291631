// Keeps a network namespace alive until its input closes. With the arguments PORT and SOCKET_PATH, it also forwards
// that port of the namespace's loopback to the Unix socket.
import { once } from "node:events";
import { createConnection, createServer } from "node:net";
import { pipeline } from "node:stream";

const [port, socketPath] = process.argv.slice(2);
if (socketPath) {
  const server = createServer((socket) => pipeline(socket, createConnection(socketPath), socket, () => {}));
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
}
process.stdin.resume().on("close", () => process.exit());
console.log("ready");
