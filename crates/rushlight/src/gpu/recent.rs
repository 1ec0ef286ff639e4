//! A cache for what is slow to make, which forgets what has gone unused longest.

pub(crate) struct Recent<K, V, const CAPACITY: usize>(Vec<(K, V)>);

impl<K, V, const CAPACITY: usize> Default for Recent<K, V, CAPACITY> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, V, const CAPACITY: usize> Recent<K, V, CAPACITY> {
    pub fn get_or_make<E>(
        &mut self,
        key: K,
        make: impl FnOnce() -> Result<V, E>,
    ) -> Result<&mut V, E> {
        let value = match self.0.iter().position(|(known, _)| *known == key) {
            Some(place) => self.0.remove(place).1,
            None => make()?,
        };
        self.0.truncate(CAPACITY - 1);
        self.0.insert(0, (key, value));
        Ok(&mut self.0[0].1)
    }
}
