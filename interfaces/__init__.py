"""Ways in. Thin: parse, ask a flow, print."""
