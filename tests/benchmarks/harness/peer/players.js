// Plays new tables against the peer, one bare socket a seat, and prints the moves a second.
// Usage: node players.js PORT TABLES PLAYERS MOVES TEXT
const { io } = require("socket.io-client");

const [port, tables, players, moves] = process.argv.slice(2, 6).map(Number);
const text = process.argv[6];
const site = `http://127.0.0.1:${port}`;
const next = (socket, event) => new Promise((resolve) => socket.once(event, (_, value) => resolve(value)));

// The peer's process sometimes dies on a FlatFile record that it cannot parse.
function giveUp() {
  console.error("The peer stopped in the middle of a round. Run the benchmark again.");
  process.exit(1);
}

async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await fetch(`${site}/games/demots/${path}`, options)).json();
}

async function openTable() {
  const { matchID } = await post("create", { numPlayers: players });
  const table = { matchID, seats: [] };
  for (let seat = 0; seat < players; seat++) {
    const playerID = String(seat);
    const { playerCredentials: credentials } = await post(`${matchID}/join`, { playerID, playerName: `P${seat}` });
    const socket = io(`${site}/demots`, { transports: ["websocket"], forceNew: true });
    socket.on("disconnect", giveUp).on("connect_error", giveUp);
    socket.emit("sync", matchID, playerID, credentials, players);
    table.state = (await next(socket, "sync")).state;
    table.seats.push({ socket, playerID, credentials });
  }
  return table;
}

async function play({ matchID, seats, state }) {
  for (let played = 0; played < moves; played++) {
    const seat = state.G.waiting[0];
    const { socket, playerID, credentials } = seats[seat];
    const args = [state.G.phase === "write" ? text : (seat + 1) % players];
    const before = state._stateID;
    socket.emit(
      "update",
      { type: "MAKE_MOVE", payload: { type: "play", args, playerID, credentials } },
      before,
      matchID,
      playerID,
    );
    state = await new Promise((resolve) => {
      socket.on("update", function acknowledged(_, fresh) {
        if (fresh._stateID <= before) return;
        socket.off("update", acknowledged);
        resolve(fresh);
      });
    });
  }
}

(async () => {
  const opened = await Promise.all(Array.from({ length: tables }, openTable));
  const start = performance.now();
  await Promise.all(opened.map(play));
  console.log((tables * moves * 1000) / (performance.now() - start));
  process.exit();
})();
