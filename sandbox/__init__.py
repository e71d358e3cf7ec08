"""Where a flow runs: a Prefect worker that sees a copy of the project, its own secrets and its allow-list, and no more.

Its network has nothing but listening sockets, one for each allowed origin. `berth` makes them inside and hands them
out, and `gateway` connects each to its one destination. So nothing inside can name another.
"""
