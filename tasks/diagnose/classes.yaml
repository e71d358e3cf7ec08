# From how something ended to the class of its failure. The first rule that fits decides, so structure comes before
# wording, and an observation that no rule fits has no class.
#
# A rule fits if all its conditions do: `outcome`, `breaks`, `errno`, `signal`, `http` and `exit` list values;
# `exception` and `words` are patterns; `never_ran` asks for a program that could not be started.
rules:
  - {class: contract_mismatch, breaks: [contract]}
  - {class: selector_or_dom_drift, breaks: [selector]}
  - {class: browser_coverage_gap, breaks: [coverage]}

  # What the system said.
  - {class: command_resolution, never_ran: true, errno: [ENOENT, ENOTDIR, ENOEXEC, ELOOP]}
  - {class: resource_exhaustion, errno: [EMFILE, ENFILE, ENOMEM, ENOSPC, EDQUOT, EFBIG, ENOBUFS]}
  - {class: resource_exhaustion, signal: [SIGXCPU, SIGXFSZ]}
  - {class: auth_or_permission, errno: [EACCES, EPERM, EROFS]}
  - {class: network_connectivity, errno: [ECONNREFUSED, EHOSTUNREACH, ENETUNREACH, ENETDOWN, EHOSTDOWN]}
  - {class: timeout_or_latency, errno: [ETIMEDOUT]}
  - {class: component_failure_surface, signal: [SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGTRAP]}
  - {class: auth_or_permission, http: [401, 403, 407]}
  - {class: resource_exhaustion, http: [429, 507]}
  - {class: timeout_or_latency, http: [408, 504]}
  - {class: network_connectivity, http: [502]}
  - {class: timeout_or_latency, outcome: [timeout]}

  # The type of an exception. A name that only sounds like a cause, as ValidationError does, is a plain one.
  - {class: command_resolution, exception: '^FileNotFoundError$', words: '_execute_child|os\.exec'}
  - {class: command_resolution, errno: [ENOENT], words: 'spawn(?:Sync)? \S+ ENOENT'}
  - {class: configuration_error, exception: '^KeyError$', words: 'environ\[[^\n]*\n(?:.*\n){0,3}KeyError'}
  - {class: configuration_error, errno: [ENOENT], words: '(?m)(?:Errno 2|ENOENT).*(?:(?:config|settings)[\w.-]*|\.(?:ini|conf|toml|cfg|env))[''"]?\s*$'}
  - {class: configuration_error, exception: '(?:^|\.)(?:ImproperlyConfigured|Config(?:uration)?(?:Error|Exception)|SettingsError|TOMLDecodeError)$|^configparser\.'}
  - {class: selector_or_dom_drift, exception: '(?:^|\.)(?:NoSuchElement|StaleElementReference)Exception$'}
  - {class: selector_or_dom_drift, exception: 'TimeoutError$', words: 'waiting for (?:locator|get_?[bB]y)[^\n]*\s*\Z'}
  - {class: resource_exhaustion, exception: '(?:^|\.)(?:MemoryError|OutOfMemoryError|TooManyConnections)$'}
  - {class: auth_or_permission, exception: '(?:^|\.)(?:PermissionError|AccessDenied\w*|Authentication(?:Error|Failed|Exception)|ExpiredSignatureError|InsufficientPrivilege|InvalidPassword)$'}
  - {class: network_connectivity, exception: '(?:^|\.)(?:ConnectionRefusedError|gaierror|UnknownHostException|ConnectException|SSLCertVerificationError|SSLError)$'}
  - {class: timeout_or_latency, exception: '(?:^|\.)(?:\w*Timeout(?:Error|Exception|Expired)?|QueryCanceled)$'}
  - {class: property_violation, exception: '^AssertionError$'}
  - {class: component_failure_surface, exception: '^(?!(?:[\w.]*\.)?(?:OperationalError|OSError|IOError|URLError|HTTPError|InterfaceError|ConnectionError|Error|RemoteDisconnected|ConnectionResetError|BrokenPipeError|IncompleteRead)$).'}

  # Exit statuses that the shell and sysexits.h have given a meaning.
  - {class: command_resolution, exit: [127]}
  - {class: auth_or_permission, exit: [77]}
  - {class: configuration_error, exit: [78]}

  # Wording, where there is no structure to go by.
  - {class: resource_exhaustion, words: '(?i)too many (?:open files|clients|connections|requests)|no space left on device|out of memory|cannot allocate memory|disk is full|disk quota exceeded|file too large'}
  - {class: network_connectivity, words: '(?i)connection refused|could(?: not|n''t) (?:connect to|resolve host)|failed to connect to|no route to host|name or service not known|network is unreachable|is the server running|net::ERR_(?:CONNECTION_REFUSED|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE)'}
  - {class: auth_or_permission, words: '(?i)permission denied|access denied|authentication failed|token (?:has |is )?expired|expired token|invalid (?:(?:access|api|auth\w*|bearer) token|credentials)|\bunauthori[sz]ed\b|readonly database'}
  - {class: command_resolution, words: '(?im)command not found$|^\S*sh: (?:\d+: )?\S+: not found$'}
  - {class: configuration_error, words: '(?i)\b(?:bad|invalid|malformed|missing) (?:[\w-]+ )?config(?:uration)?\b|(?:variable|setting) \S+ is not set|unrecognized configuration parameter'}
  - {class: timeout_or_latency, words: '(?i)\btimed out\b|deadline exceeded|due to statement timeout'}

  # Nothing says why.
  - {class: component_failure_surface, http: [500]}
  - {class: component_failure_surface, words: '(?m)^panic: |^thread .* panicked at|Traceback \(most recent call last\)'}
  - {class: property_violation, breaks: [property], exit: [null, 0]}

# The class of a standing finding from exploration.
findings:
  server_error: component_failure_surface
  script_error: component_failure_surface
  lost_write: property_violation
  open_access: property_violation
  slow_response: timeout_or_latency

# Sensors that look through the same instrument, and so count as one.
instruments: {traffic: browser}

# What the sensors saw, in the past tense, and where to look.
classes:
  auth_or_permission: [credentials or permissions were refused, "Look at the tokens, passwords and file modes that it uses."]
  browser_coverage_gap: [a browser could not get at the pages, "Look at what stands before them, or at why they are blank."]
  command_resolution: [a program could not be found, "Look at the installation, and at PATH."]
  component_failure_surface: [it crashed or answered with an error of its own, Look at its log.]
  configuration_error: [its configuration was missing or unreadable, Look at its settings and variables.]
  contract_mismatch: [its answers broke the contract, Compare the fields that are named with the contract.]
  network_connectivity: [a connection could not be made, "Look at whether the server is running, and at its address."]
  property_violation: [what it said or kept was wrong, Look at the check that did not hold.]
  resource_exhaustion: [a resource had run out, "Look at its limits on files, memory, disk and requests."]
  selector_or_dom_drift: [controls were not where they had been, "Compare the page with what it was, and run surveyor heal."]
  timeout_or_latency: [it did not answer in time, Look at what it was waiting for.]
