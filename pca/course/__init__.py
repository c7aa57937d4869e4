"""What a learner takes away or writes: an algorithm that runs alone, a course, and its marker."""
