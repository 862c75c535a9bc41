package io.github.cameldelta.source;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object's values, beside keys that it shares with the others of its shape. */
final class FlatRecord extends AbstractMap<String, @Nullable Object> {
  /** Distinct keys in their order. */
  static final class Keys {
    final String[] names;
    private final Map<String, Integer> positions = new HashMap<>();

    Keys(Collection<?> distinct) {
      names = distinct.stream().map(String::valueOf).toArray(String[]::new);
      for (String name : names) {
        positions.put(name, positions.size());
      }
    }
  }

  private final Keys keys;
  private final @Nullable Object[] values;

  FlatRecord(Keys keys, @Nullable Object[] values) {
    this.keys = keys;
    this.values = values;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return keys.positions.containsKey(key);
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    Integer position = keys.positions.get(key);
    return position == null ? null : values[position];
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return values.length;
      }

      @Override
      public Iterator<Entry<String, @Nullable Object>> iterator() {
        return new Entries();
      }
    };
  }

  private final class Entries implements Iterator<Entry<String, @Nullable Object>> {
    private int next;

    @Override
    public boolean hasNext() {
      return next < values.length;
    }

    @Override
    public Entry<String, @Nullable Object> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return new SimpleImmutableEntry<>(keys.names[next], values[next++]);
    }
  }
}
