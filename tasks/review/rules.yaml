# What marks a sentence as a requirement.
need: '\b(shall|must|should|can|cannot|can.t|may|will|wants?|needs? to|ha(s|ve) to|(is|are) (able|allowed|required)|would like)\b|^given\b.*\bthen\b|^when\b.*,'

# Words that leave a tester guessing. With `unless_number`, a figure in the same sentence excuses them.
rules:
  - rule: vague-word
    dimension: clarity
    severity: warning
    advice: Say what can be observed instead.
    words: [user friendly, intuitive, easy, easily, simple, seamless, seamlessly, robust, flexible, modern, nice,
            attractive, beautiful, pleasant, efficient, efficiently, properly, correctly, gracefully, appropriate,
            appropriately, reasonable, reasonably, adequate, sufficient, suitable, acceptable, state of the art]
  - rule: unmeasured-quality
    dimension: measurability
    severity: warning
    unless_number: true
    advice: Give a figure and its unit.
    words: [fast, quick, quickly, slow, soon, promptly, timely, responsive, scalable, reliable, secure, securely,
            performant, high performance, large, several, a lot of, most of the time, frequently, rarely]
  - rule: loophole
    dimension: testability
    severity: warning
    advice: With this, no behaviour could break the requirement. State when it applies.
    words: [if possible, where possible, as far as possible, if necessary, if needed, as needed, where applicable,
            if applicable, ideally, preferably, try to, usually, normally, typically]
  - rule: open-ended
    dimension: completeness
    severity: warning
    advice: List every case.
    words: [etc, and so on, and so forth, and the like, but not limited to, among others]
  - rule: placeholder
    dimension: completeness
    severity: error
    advice: Decide it before it can be tested.
    words: [tbd, tbc, to be decided, to be determined, to be defined, needs clarification]
