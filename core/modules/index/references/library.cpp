#include "modules/index/references/library.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::references {
namespace {

using text::is_listed;

bool is_map(const Value& value) {
  return is_listed(value.name,
                   "Map ReadonlyMap WeakMap Record Seq2 dict Dict Mapping MutableMapping "
                   "defaultdict DefaultDict OrderedDict HashMap LinkedHashMap TreeMap SortedMap "
                   "ConcurrentMap ConcurrentHashMap EnumMap IdentityHashMap Dictionary IDictionary "
                   "IReadOnlyDictionary ConcurrentDictionary BTreeMap IndexMap FxHashMap map "
                   "unordered_map multimap");
}

bool is_sequence(const Value& value) {
  return is_listed(
      value.name,
      "Array ReadonlyArray ArrayLike Set ReadonlySet WeakSet Iterable Iterator IterableIterator "
      "Generator AsyncIterable AsyncIterator AsyncIterableIterator AsyncGenerator Seq list List "
      "set "
      "frozenset FrozenSet tuple Tuple Sequence MutableSequence Collection deque Deque ArrayList "
      "LinkedList ArrayDeque Queue Stack HashSet LinkedHashSet TreeSet SortedSet Stream "
      "ListIterator IList IEnumerable ICollection IReadOnlyList IReadOnlyCollection IQueryable "
      "IAsyncEnumerable ISet ImmutableArray Span ReadOnlySpan Vec VecDeque BTreeSet IntoIterator "
      "vector array span unordered_set initializer_list queue stack");
}

// Holds at most one value.
bool is_holder(const Value& value) {
  return is_listed(value.name,
                   "Option Optional Result Promise PromiseLike Awaitable Future "
                   "CompletableFuture Task ValueTask Lazy Supplier ThreadLocal WeakRef "
                   "AtomicReference Pointer Mutex RwLock RefCell Cell OnceCell OnceLock");
}

bool is_container(const Value& value) {
  return value.sort == Sort::foreign && (is_sequence(value) || is_map(value) || is_holder(value));
}

Value pair_of(Value one, Value other) {
  return {.sort = Sort::tuple, .parts = {std::move(one), std::move(other)}};
}

Value sequence_of(Value element) { return foreign("Array", {std::move(element)}); }

Value maybe(Family family, Value value) {
  return family == Family::rust ? foreign("Option", {std::move(value)}) : value;
}

// What a method of a container gives, if it takes no account of its arguments.
Value plain_result(Family family, const Value& of, std::string_view name) {
  if (is_listed(name, "unwrap expect unwrap_or unwrap_or_default unwrap_or_else orElse orElseGet "
                      "orElseThrow borrow borrow_mut or_insert or_insert_with or_default "
                      "get_or_init get_or_insert_with into_inner join Load deref") &&
      is_holder(of)) {
    return element_of(of);
  }
  if (is_listed(name, "lock read write") && is_holder(of)) {
    return foreign("Result", {element_of(of)});
  }
  if (is_listed(name, "findFirst findAny") || (name == "entry" && is_map(of))) {
    return foreign("Optional", {element_of(of)});
  }
  if (is_listed(name, "get get_mut at find findLast pop shift popleft setdefault first last next "
                      "front back top peek poll remove removeFirst removeLast getFirst getLast "
                      "getOrDefault computeIfAbsent pop_front pop_back take nth max min First "
                      "FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt Find "
                      "Dequeue Pop Peek GetOrAdd GetValueOrDefault") &&
      !(name == "take" && family == Family::rust) && !(name == "find" && family == Family::c) &&
      !(name == "next" && family == Family::script)) {
    return maybe(family, element_of(of));
  }
  if (is_listed(name, "values values_mut into_values")) {
    return sequence_of(element_of(of));
  }
  if (is_listed(name, "keys keySet")) {
    return sequence_of(key_of(of));
  }
  if (is_listed(name, "entries items entrySet enumerate")) {
    return sequence_of(pair_of(name == "enumerate" ? Value() : key_of(of),
                               name == "enumerate" ? loop_value(family, of) : element_of(of)));
  }
  if (is_listed(name, "iter iter_mut into_iter iterator listIterator stream drain")) {
    return sequence_of(loop_value(family, of));
  }
  if (is_listed(name, "begin cbegin rbegin") && family == Family::c) {
    return loop_value(family, of);
  }
  return is_listed(name,
                   "filter slice splice concat sort toSorted reverse toReversed copy clone "
                   "cloned copied rev skip take limit sorted distinct subList toList peekable "
                   "as_ref as_mut as_deref as_slice to_vec ok ok_or ok_or_else map_err context "
                   "with_context finally catch Where OrderBy OrderByDescending ThenBy "
                   "Distinct Skip Take ToList ToArray AsEnumerable ConfigureAwait")
             ? of
             : Value();
}

Value method_result(Family family, const Value& method, const Arguments& arguments) {
  const Value of = method.part(0);
  if (of.sort == Sort::tuple) {
    return of.part(method.name == "getKey" ? 0 : 1);
  }
  if (is_listed(of.name, "Function BiFunction") && method.name == "apply") {
    return of.part(of.parts.size() - 1);
  }
  if (!is_container(of)) {
    const bool gives_text = is_listed(of.name, "string str String") &&
                            is_listed(method.name, "trim strip replace replaceAll slice substring "
                                                   "toLowerCase toUpperCase lower upper format");
    return gives_text ? of : Value();
  }
  if (is_listed(method.name, "map then thenApply Select") && arguments.count > 0) {
    return foreign(
        is_holder(of) ? of.name : "Array",
        {method.name == "then" ? awaited(arguments.result_of(0)) : arguments.result_of(0)});
  }
  return plain_result(family, of, method.name);
}

Value function_result(Family family, std::string_view name, const Values& types,
                      const Arguments& arguments) {
  if (is_listed(name,
                "make_unique make_shared static_cast dynamic_cast reinterpret_cast const_cast "
                "dynamic_pointer_cast static_pointer_cast GetRequiredService GetService")) {
    return types.empty() ? Value() : types.front();
  }
  if (arguments.count == 0) {
    return {};
  }
  if (is_listed(name,
                "Object.freeze Object.seal structuredClone std.move std.forward copy.copy "
                "copy.deepcopy Box.new Rc.new Arc.new Box.pin Rc.clone Arc.clone slices.Clone "
                "requireNonNull checkNotNull unmodifiableList unmodifiableMap")) {
    return arguments.at(0);
  }
  if (is_listed(name, "Some Ok Promise.resolve Optional.of Mutex.new RwLock.new RefCell.new")) {
    return foreign(name == "Promise.resolve" ? "Promise" : "Mutex", {awaited(arguments.at(0))});
  }
  if (is_listed(name, "sorted reversed list tuple set iter Array.from") && arguments.count < 3) {
    return sequence_of(arguments.count == 2 && family == Family::script
                           ? Value()
                           : loop_value(family, arguments.at(0)));
  }
  if (is_listed(name, "Object.values Object.entries enumerate")) {
    const Value of = arguments.at(0);
    const Value each = name == "enumerate" ? loop_value(family, of) : element_of(of);
    return sequence_of(name == "Object.values" ? each : pair_of(foreign("string"), each));
  }
  return name == "next" ? loop_value(family, arguments.at(0)) : Value();
}

} // namespace

Value library_value(Family family, std::string_view name, Values arguments, bool is_open) {
  name.remove_prefix(name.rfind('.') + 1);
  if (!arguments.empty() &&
      is_listed(name, "Readonly Partial Required NonNullable Pick Omit NoInfer Final ClassVar "
                      "Annotated Nullable Box Rc Arc Pin Cow Ref RefMut MutexGuard unique_ptr "
                      "shared_ptr optional reference_wrapper") &&
      (name != "Ref" || family == Family::rust)) {
    return arguments.front();
  }
  if (is_listed(name, "Any Object object dynamic any") && family != Family::java &&
      family != Family::csharp) {
    return {};
  }
  if (is_listed(name, "Entry KeyValuePair pair") && arguments.size() == 2) {
    return pair_of(arguments[0], arguments[1]);
  }
  if (name == "Awaited" && !arguments.empty()) {
    return awaited(arguments.front());
  }
  Value value = foreign(name, std::move(arguments));
  const bool is_closed =
      is_listed(name, "string String str int bool float bytes RegExp Date URL Headers") ||
      (is_container(value) &&
       is_listed(name, "Array ReadonlyArray Map Set WeakMap WeakSet Promise "
                       "list dict set tuple Vec Option Result vector") &&
       family != Family::java);
  value.is_open = is_open && !is_closed;
  return value;
}

bool is_script_global(std::string_view name) {
  return is_listed(name,
                   "Array ArrayBuffer BigInt Boolean Buffer Date Error Intl JSON Map Math "
                   "Number Object Promise Proxy Reflect RegExp Set String Symbol URL "
                   "Uint8Array WeakMap WeakSet console crypto document localStorage navigator "
                   "performance process");
}

Value element_of(const Value& container) {
  return !is_container(container) ? Value() : container.part(is_map(container) ? 1 : 0);
}

Value key_of(const Value& container) {
  return container.sort != Sort::foreign                ? Value()
         : is_map(container) || container.name == "Seq" ? container.part(0)
                                                        : Value();
}

Value loop_value(Family family, const Value& container) {
  if (container.sort == Sort::tuple) {
    return any_of(container.parts);
  }
  return container.sort != Sort::foreign || !is_map(container) ? element_of(container)
         : family == Family::python                            ? container.part(0)
                                    : pair_of(container.part(0), container.part(1));
}

Value awaited(const Value& value) {
  if (value.sort == Sort::either) {
    Values parts;
    for (const Value& part : value.parts) {
      parts.push_back(awaited(part));
    }
    return any_of(parts);
  }
  return value.sort == Sort::foreign &&
                 is_listed(value.name, "Promise PromiseLike Awaitable Future Task ValueTask")
             ? value.part(0)
             : value;
}

Value library_member(const Value& receiver, std::string_view name) {
  if (receiver.sort == Sort::tuple && is_listed(name, "Key first Item1 Value second Item2")) {
    return receiver.part(is_listed(name, "Key first Item1") ? 0 : 1);
  }
  if (is_container(receiver) && is_listed(name, "Value Result Values")) {
    return name == "Values" ? sequence_of(element_of(receiver)) : element_of(receiver);
  }
  const bool is_read_as_list = receiver.sort == Sort::tuple && !name.starts_with("get");
  return {.sort = Sort::method,
          .name = name,
          .parts = {is_read_as_list ? sequence_of(any_of(receiver.parts)) : receiver}};
}

Value library_result(Family family, const Value& callee, const Values& types,
                     const Arguments& arguments) {
  if (callee.sort == Sort::method) {
    return method_result(family, callee, arguments);
  }
  if (callee.sort == Sort::foreign) {
    return is_listed(callee.name, "Callable Func") ? callee.part(callee.parts.size() - 1) : Value();
  }
  const std::string_view last = callee.name.substr(callee.name.rfind('.') + 1);
  Value result = function_result(family, callee.name, types, arguments);
  if (result.sort == Sort::unknown && last != callee.name && family != Family::python) {
    result = function_result(family, is_listed(last, "list set next iter") ? "" : last, types,
                             arguments);
  }
  const bool makes_one = family == Family::python && !last.empty() && text::is_upper(last[0]) &&
                         !callee.is_open && !text::contains(last, "Mock") &&
                         !text::contains(last, "Proxy");
  return result.sort == Sort::unknown && makes_one ? foreign(last) : result;
}

Value library_parameter(Family family, const Value& method, size_t place) {
  const Value of = method.part(0);
  if (!is_container(of)) {
    return {};
  }
  if (is_listed(method.name, "push add unshift append set put")) {
    return is_map(of) && place == 0 ? key_of(of) : element_of(of);
  }
  const Value each = element_of(of);
  if (place > 0 || is_listed(method.name, "catch map_err or_else unwrap_or_else computeIfAbsent")) {
    return {};
  }
  if (is_listed(method.name, "sort toSorted sort_by sorted Sort")) {
    return foreign("Function", {each, each});
  }
  if (is_listed(method.name, "reduce reduceRight")) {
    return foreign("Function", {Value(), each});
  }
  if (is_map(of) && family != Family::script) {
    return family == Family::java ? foreign("Function", {key_of(of), each})
                                  : foreign("Function", {loop_value(family, of)});
  }
  return foreign("Function", {each, key_of(of)});
}

} // namespace wolf::references
