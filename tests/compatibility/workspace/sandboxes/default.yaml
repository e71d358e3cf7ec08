# All that this sandbox gets, besides a copy of the project.
version: 1
provider: bubblewrap
server: "http://127.0.0.1:4200/api"
allow: ["http://127.0.0.1:36041"]
ranges: []  # Private or link-local ones, such as 10.2.0.0/16, into which those names may lead.
secrets: ["TEST_PASSWORD"]
lifetime_minutes: 120
limits: {cpus: 2, memory_mb: 4096, processes: 256, disk_mb: 4096}
labels: {}
