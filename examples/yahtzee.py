"""The reroll solver knows no game: here it chases a Yahtzee, five dice alike in three throws."""

from advisor.dice import RerollSolver

solver = RerollSolver(faces=range(1, 7), dice=5, rerolls=2, payoff=lambda roll: len(set(roll)) == 1)
print(f"Five alike: {solver.value} ({float(solver.value):.2%})")

for keep, chance in solver.options((2, 2, 5, 5, 6), rerolls_left=2)[:3]:
    print(f"From 2 2 5 5 6, keep {keep}: {float(chance):.2%}")
