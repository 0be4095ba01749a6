"""Read a pasted confusion matrix, and a pasted list of counts.

No format is recognised by name. The text is cut into cells in every way that it can be (`lines`),
each block of numbers is tried as the table (`blocks`), and the names around a block decide whether
it is one (`matrix`, `count_list`). If more than one reading is left, the user is asked.
"""
