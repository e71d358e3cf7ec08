# What a JUnit test case's `status` or `result` attribute may say, in lower case. The first match counts.
errored: [error, errored, broken, crashed, hook_error, incomplete, interrupted, cancelled, canceled, undefined]
failed: [fail, failed, failure, timeout, timedout]
skipped: [skip, skipped, disabled, ignored, notrun, notexecuted, suppressed, filtered, pending, untested, todo, inconclusive]
flaky: [flaky]
