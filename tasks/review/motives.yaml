# When the reason of a user story is only a motive. The patterns are written as in grammar.yaml.

# What people do away from the application. The first word takes any ending.
pursuits: [hear, realize, realise, notice, overlook, 'get in touch', 'talk (?:to|about)', 'look into', 'take care of',
           'work from', 'rely on', 'stay in touch', 'catch up', 'get to work', 'get lost', 'be lost', 'slip through', plan, remember, forget, forgotten, know, understand, learn, decide, focus, concentrate, prioritize, prioritise,
           keep track, keep an eye, keep up, stay on top, discuss, collaborate, cooperate, communicate, coordinate,
           work on, work together, help, save time, save effort, save money, waste, worry, trust, feel, enjoy, benefit,
           ask questions, give feedback, get feedback, get help, get started, 'start (?:\w+ing|work)', join the team, 'get (?:\w+ ){1,2}done', get an overview,
           have an overview, 'do (?:my|our|their) (?:job|work)', 'make (?:\w+ ){0,2}(?:mistake|decision|typo)s?', clutter,
           declutter, distract, confuse, bother, pile up, deal with, act on, 'be (?:tracked|fixed|addressed|corrected)']
# What is a motive only where the story's teller does it. That somebody else can review a thing is a right of theirs.
own_pursuits: ['report (?:on|to)', 'store (?:\w+ ){0,4}(?:data|information)', organize, organise, track, monitor, follow up, review, analyze, analyse, study, compare, evaluate, assess,
               contribute, work, support, serve, avoid, improve, grow, sell, attract, promote, prepare, budget, tidy,
               clean up, handle, manage, maintain, onboard, structure, capture, express, ask, answer, respond, inform, tell,
               'fix (?:\w+ ){0,2}(?:typo|mistake|error|slip|misspelling|wording)s?',
               'correct (?:\w+ ){0,2}(?:typo|mistake|error|slip|misspelling|wording|it|them)s?',
               'find (?:\w+ ){1,4}(?:later|easily|quickly|faster|fast)', 'find (?:it|them|one) again',
               'come back to (?:it|them)', 'get back to (?:it|them)',
               'return to (?:it|them) later', 'need (?:it|them)', 'see (?:my|our) progress', 'see what', pick up where,
               'have to (?:scroll|retype|remember|hunt|do)']
qualities: ['(?:kept|grouped|stays?) together', in one place, 'gets? (?:done|fixed|handled|attention)', consistent, readable,
            'well[- ]structured', 'in order$', at hand, handy, tidy, neat, clean, uncluttered, manageable, organized, organised, 'up[- ]to[- ]date', current$, accurate, relevant,
            informed, aware, productive, efficient, efficiently, happy, satisfied, confident, easier, 'easy to \w+',
            clearer, clear$, useful, meaningful, fresh, outdated, obsolete, stale, under control, on track, on time,
            '(?:inventory|catalog(?:ue)?|data|documentation|bookkeeping) (?:stays|remains) complete',
            peace of mind, '(?<=I can )(?:quickly|easily) find (?:it|them|one|what I)']
# What follows "for" at the end of a sentence. "For review" alone may be a step of a workflow.
purposes: ['(?:review|analysis|use|processing|further work) in (?:a spreadsheet|Excel|another (?:tool|program))',
           '(?:later|future) reference', 'an? new (?:colleague|employee|team member|member of staff|hire|starter)']
# One of these makes it something that the application may have to do.
observable: ['@appear+sign_in+sign_out+hide', 'disappears?', '(?:sees?|seen)(?! (?:what|my progress|our progress))',
             'shown?', shows, 'display\w*', listed, visible, 'notif\w+', 'e-?mail\w*', 'alert\w*', 'remind\w*', 'receiv\w+',
             'sen[dt]s?', 'access\w*', 'redirect(?:ed|s)? to', 'automatic\w*', only, cannot, 'no longer (?!need)\w+',
             unless, refused, 'restored?', 'undo\w*', 'recover\w*', saved, stored, marked, sorted, logged, recorded,
             'count\w*', history, password, 'links?', offline, '<be> (?=\w+ed\b)@state+delete+create',
             '(?:in|on|under|among|from) (?:the|my|its|their) (?:\w+ ){0,2}(?:list|page|dashboard|tab|filter|profile|board|results|screen|calendar|timeline)',
             'can (?:then |also |later )?(?!fix|correct)@update+delete+rename+download+upload']
# "So that we can run a spring campaign" is a motive, and "so that I can print it" is not.
wider_aims: ['^(?:I|we|the team|our team) (?:can|could|do not have to|need not|no longer have to) \w+ (?:an?|our|my|more|new|\w+s) (?!.*\b(?:it|them|its|their)\b)\w+']
uses: ['<verb>', '@choose+select+enter+restore+move+send', 'print\w*', 'pa(?:y|ying|id)', 'import\w*', 'generat\w+', 'cop(?:y|ies)', 'sync\w*',
       'calculat\w+', 'merg\w+', 'scan\w*', 'bill\w*', 'invoic\w+']
