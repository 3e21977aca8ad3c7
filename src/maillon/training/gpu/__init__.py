"""Training on a GPU, where thousands of games move in step and nothing leaves the card.

Positions are tensors of views, by board, row and column: the mover plays from top to bottom and
has the stones marked 1, and the opponent's are 2.
"""
