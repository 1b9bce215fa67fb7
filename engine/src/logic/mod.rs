//! The deductions that a person can make.
