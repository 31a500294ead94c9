//! Proof search, and the checker of its proofs.
