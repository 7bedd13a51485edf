// Passing properties of other shapes: the time is the engine's own.
#include "case.h"

SPEED(moving_bounds, 1000) {
    i64 low = 0;
    for (int i = 0; i < 50; i++) low = d.integer(low, low + 1000);
    return {};
}

SPEED(moving_float_bounds, 1000) {
    for (int i = 0; i < 50; i++) d.real(-i, 10 * i + 1);
    return {};
}

SPEED(filtered_x20, 1000) {
    for (int i = 0; i < 20; i++) d.filter([&] { return d.integer(0, 1000); }, [](i64 n) { return n % 8 != 3; });
    return {};
}

static int tree(Draw &d) {
    return d.one_of(2, [&](i64 kind) { return kind ? tree(d) + tree(d) : (d.int32(), 1); });
}

SPEED(trees, 1000) { return tree(d), Failure{}; }

SPEED(list_of_5000, 30) { return d.integers(0, 255, 5000, 5000), Failure{}; }

SPEED(boolean_list, 2000) { return d.list([&] { return d.boolean(); }), Failure{}; }

SPEED(three_small_integers, 1000) { return d.integer(0, 100), d.integer(0, 100), d.integer(0, 100), Failure{}; }

SPEED(list_of_words, 1000) {
    static Strings word = Strings::text(1, 8, nullptr, {}, 'a', 'z');
    return d.list([&] { return d.utf8(word); }), Failure{};
}

SPEED(short_bytes_x10, 1000) {
    for (int i = 0; i < 10; i++) d.bytes(0, 16);
    return {};
}

SPEED(regex_built_per_case, 1000) {
    Strings pattern = Strings::regex("[A-Z][a-z]+( [A-Z][a-z]+){0,2}");
    d.utf8(pattern);
    return pattern.release(), Failure{};
}

SPEED(half_rejected, 1000) {
    i64 a = d.int32(), b = d.int32();
    return d.assume(a < b), Failure{};
}
