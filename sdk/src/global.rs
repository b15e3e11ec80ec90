//! Statics that change. The machine has one thread and no interrupts, so they need no lock.

/// Declares a static that is reached through `with`, as a thread-local is. On the host it is one.
macro_rules! global {
    (static $name:ident: $type:ty = $value:expr;) => {
        #[cfg(any(target_os = "none", target_family = "wasm"))]
        static $name: $crate::global::Global<$type> = $crate::global::Global($value);
        #[cfg(not(any(target_os = "none", target_family = "wasm")))]
        std::thread_local!(static $name: $type = const { $value });
    };
}
pub(crate) use global;

#[cfg(any(target_os = "none", target_family = "wasm"))]
pub(crate) struct Global<T>(pub T);

#[cfg(any(target_os = "none", all(target_family = "wasm", not(target_feature = "atomics"))))]
// SAFETY: neither the machine nor WebAssembly without atomics has a second thread.
unsafe impl<T> Sync for Global<T> {}

#[cfg(any(target_os = "none", target_family = "wasm"))]
impl<T> Global<T> {
    #[inline(always)]
    pub fn with<R>(&self, action: impl FnOnce(&T) -> R) -> R {
        action(&self.0)
    }
}
