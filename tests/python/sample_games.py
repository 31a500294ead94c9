"""Short games whose verdicts follow from the rules. Points are (row, col)."""

BLACK_ROW = [(2, 9), (2, 10), (2, 11), (2, 12), (2, 13)]
# Black wins at the last move. The row is off the diagonal, so swapped axes would show.
BLACK_WINS = [(2, 9), (2, 8), (2, 10), (9, 0), (2, 11), (11, 0), (2, 12), (13, 0), (2, 13)]

# In renju, Black's next stone may not go on FOUL, where it would make two open threes.
BEFORE_FOUL = [(5, 7), (0, 0), (5, 8), (0, 2), (6, 9), (0, 4), (7, 9), (0, 6)]
FOUL = (5, 9)

# A quiet position, in which a search uses all of its time.
QUIET = [(7, 7), (7, 8), (6, 10), (9, 5)]
