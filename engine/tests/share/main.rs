//! Share codes, through their public interface.

mod code;
