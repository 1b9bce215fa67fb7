//! The errors of files and of the store, in words.
