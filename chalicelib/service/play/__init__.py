"""An evening under way: who is there, seats, results, cards and the traveller."""
