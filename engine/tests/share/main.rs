//! Daily boards, share codes and typed dates.

mod code;
