# What an xterm sends for each named key.
keys:
  Enter: "\r"
  Tab: "\t"
  Space: " "
  Escape: "\e"
  Backspace: "\x7f"
  Delete: "\e[3~"
  Up: "\e[A"
  Down: "\e[B"
  Right: "\e[C"
  Left: "\e[D"
  Home: "\e[H"
  End: "\e[F"
  PageUp: "\e[5~"
  PageDown: "\e[6~"

# What random keys are drawn from, by weight. Ctrl+C, Ctrl+Z, Ctrl+S and Ctrl+\ are missing on purpose: the terminal
# acts on those itself, and what follows is no fault of the program.
random:
  - {weight: 10, keys: [a, b, c, d, e, f, g, h, i, j, k, l, m, "n", o, p, q, r, s, t, u, v, w, x, "y", z]}
  - {weight: 3, keys: ["0", "1", "2", "7", "9"]}
  - {weight: 4, keys: [Enter]}
  - {weight: 3, keys: [Space, Tab, Escape, Backspace, Delete, Up, Down, Left, Right, Home, End, PageUp, PageDown]}
  - {weight: 3, keys: [".", ",", ";", ":", "-", "+", "*", "/", "=", "?", "%", "'", '"', "(", ")", "[", "{", "\\"]}
  - {weight: 1, keys: [A, Q, Z, é, 中, 😀, Ctrl+A, Ctrl+D, Ctrl+E, Ctrl+K, Ctrl+L, Ctrl+U, Ctrl+W]}
