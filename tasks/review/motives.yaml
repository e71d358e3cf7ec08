# When the reason of a user story is only a motive. The patterns are written as in grammar.yaml.

# What people do or gain away from the application. The first word takes any ending.
pursuits: [plan, remember, forget, forgotten, know, understand, learn, decide, focus, concentrate, prioritize, prioritise,
           organize, organise, keep track, keep an eye, keep up, stay on top, track, monitor, follow up, review, analyze, analyse, study,
           compare, evaluate, assess, discuss, collaborate, cooperate, communicate, coordinate, contribute, work, help,
           support, serve, avoid, save time, save effort, save money, waste, worry, trust, feel, enjoy, benefit, improve,
           grow, sell, attract, promote, prepare, budget, ask questions, give feedback, get feedback, get help,
           get started, 'get (?:\w+ ){1,2}done', get an overview, have an overview, 'do (?:my|our|their) (?:job|work)',
           'fix (?:an? |any |my )?(?:\w+ )?(?:typo|mistake|error|slip|misspelling)s?',
           'correct (?:an? |any |my )?(?:\w+ )?(?:typo|mistake|error|slip|misspelling)s?',
           'make (?:\w+ ){0,2}(?:mistake|decision|typo)s?', 'find (?:\w+ ){1,4}(?:later|easily|quickly|faster|fast)',
           'find (?:it|them|one) again', 'come back to (?:it|them)', 'get back to (?:it|them)', 'return to (?:it|them) later',
           'need (?:it|them)', clutter, declutter, distract, confuse, bother, pile up, tidy, clean up, deal with, act on,
           handle, manage, maintain, onboard, 'see (?:my|our|the) progress', 'see what (?:is left|remains|I have\b.*|I still\b.*|needs\b.*)',
           reflect reality, pick up where, 'share (?:\w+ ){1,3}with (?:my|our|the) (?:colleagues|accountant|boss)']
qualities: [tidy, neat, clean, uncluttered, manageable, 'up[- ]to[- ]date', current, accurate, relevant, informed, aware,
            productive, efficient, efficiently, happy, satisfied, confident, easier, easy to \w+, clearer, clear$, useful,
            meaningful, fresh, outdated, obsolete, stale, in order$, under control, on track, on time, peace of mind,
            '(?:quickly|easily) find (?:it|them|one|what I)']
# One of these makes it something that the application may have to do.
observable: ['@appear+vanish+sign_in+sign_out+hide', '(?<!what )(?:sees?|seen)(?! (?:what|my progress|our progress))',
             'shown?', shows, 'display\w*', listed, visible, 'notif\w+', 'e-?mail\w*', 'alert\w*', 'remind\w*', 'receiv\w+',
             'sen[dt]s?', 'access\w*', 'redirect(?:ed|s)? to', 'automatic\w*', only, cannot, 'no longer (?!need)\w+', nobody,
             no one, unless, 'rejected', 'refused', 'restored?', 'undo\w*', 'recover\w*', saved, stored, marked, sorted, logged,
             recorded, 'count\w*', 'history', 'password', 'link', 'offline',
             '(?:in|on|under|among|from) (?:the|my|its|their) (?:\w+ ){0,2}(?:list|page|dashboard|tab|filter|profile|board|results|screen|calendar|timeline)',
             'can (?:then |also |later )?(?!fix|correct)@update+delete+rename+download+upload']
