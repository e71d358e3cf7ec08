# The project that the console shows. It has never been run, and nothing opens its address.
version: 1
target: {url: "http://127.0.0.1:9/"}
