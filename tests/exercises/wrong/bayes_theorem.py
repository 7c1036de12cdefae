"""Wrong answers, each with the names that its verdict must give."""

WRONG = {
    "posterior": [
        ("not normalised", lambda prior, like: prior * like),
        ("wrong evidence", lambda prior, like: prior * like / sum(like)),
        ("no prior", lambda prior, like: like / sum(like)),
        ("no likelihood", lambda prior, like: prior / sum(prior)),
        ("added", lambda prior, like: (prior + like) / sum(prior + like)),
        ("extra sum", lambda prior, like: prior @ like / sum(prior * like)),
        ("column", lambda prior, like: (prior * like / (prior @ like))[:, None]),
        ("two hypotheses", lambda p, like: p * like / (p[0] * like[0] + p[1] * like[1])),
    ],
}
