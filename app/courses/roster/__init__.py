"""A class's students: joining, the class list, and merging two who are one."""
