//! Events, and the charts of them.

routes! {}
