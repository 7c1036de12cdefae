"""Judging a model: the penalty, leaks, cuts, costs and the test set."""

from cs229nb.exercises.question import Question

QUESTIONS = (
    Question(
        "error_under_a_huge_penalty",
        144,
        "The other θⱼ are pushed to 0, but the intercept is free, so the model predicts the "
        "mean for every sample. The mean squared distance from the mean is the variance, "
        "12² = 144.",
        wrong={
            468.0: "That is the error of predicting 0 for every sample. Is every entry of θ "
            "penalised?",
            324.0: "That is the squared mean, as if the model said 0 and every sample had 18% fat. "
            "Is every entry of θ penalised?",
            12.0: "That is the size of a typical miss. The question asks for the mean of the "
            "squared misses.",
            0.0: "A huge λ makes the parameters small, and not the misses. What does a model with "
            "only an intercept predict?",
        },
        hint="Which entry of θ is not penalised, and what is its best value when the rest are 0?",
        within=0.001,
    ),
    Question(
        "three_scans_of_each_sample",
        "c",
        "A held-out scan nearly always has a near copy among the training rows, so memorising "
        "pays, and a small λ memorises best. Keep all the scans of a sample in one fold.",
        wrong={
            "a": "Each row is held out once, but is it new to the fit? Think where the other two "
            "scans of its sample are.",
            "b": "The noise in a scan is also there when the model is used, so it is fair to count "
            "it. Think where the other two scans of a held-out sample are.",
            "d": "A large λ stops a fit from following single training rows. Would following them "
            "closely be punished here, or rewarded?",
        },
        hint="Why did we drop the repeated rows before we split the table?",
    ),
    Question(
        "cut_for_a_better_scanner",
        "a",
        "The distance below 10 is a margin for the model's error, so it shrinks with that error. "
        "A perfect scanner would cut at 10, whatever the costs.",
        wrong={
            "b": "A lower cut buys fewer misses with more false alarms. Does a better scanner "
            "need more of that protection?",
            "c": "With a good scanner, a batch predicted at 11 is almost surely fatty. What would "
            "such a cut do with it?",
            "d": "The costs alone set a threshold for a probability. This cut is an amount of "
            "fat. Why was it below 10 at all?",
        },
        hint="Where would you cut if the scanner made no errors?",
    ),
    Question(
        "cost_of_a_days_batches",
        16,
        "There are 64 − 58 = 6 false alarms and 60 − 58 = 2 misses, which cost 6 × 1 + 2 × 5 = 16.",
        wrong={
            32.0: "Each mistake has the other's cost. A miss is a fatty batch that is not flagged.",
            8.0: "That is the number of mistakes. The two kinds do not cost the same.",
            10.0: "That is the cost of the misses alone. Some of the flagged batches were lean.",
            4.0: "That is how many more were flagged than were fatty. A false alarm does not "
            "cancel a miss: count each kind.",
        },
        hint="Find how many flagged batches are lean, and how many fatty batches are not flagged.",
    ),
    Question(
        "mending_the_worst_rows",
        3,
        "The squared errors add up to 100 × 8 = 800, and the worst 5 make 5 × 10² = 500 of that. "
        "That leaves 300 over 100 rows. A few rows can hold most of the error, so read them first.",
        wrong={
            7.5: "That takes away the five misses as they are. What does a miss of 10 add to a "
            "sum of squares?",
            7.6: "That takes away 5% of the error for 5% of the rows. Are these rows typical?",
            5.0: "That is how far the mean squared error falls. What is left?",
            300.0: "That is the sum of the squared errors that remain. The question asks for "
            "their mean.",
        },
        hint="Turn the mean into a sum, and find how much of that sum comes from the worst rows.",
        within=0.001,
    ),
)
