//! The line protocols that hosts speak.
