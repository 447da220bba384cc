//! Who may use the admin routes, and what they have done.

routes! {}
