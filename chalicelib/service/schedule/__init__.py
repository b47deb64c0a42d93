"""Between the nights: the schedule, hostesses, replies and the calendar."""
