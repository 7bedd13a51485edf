// Bugs from everyday kinds of code, drawn from plain, untuned generators.
#include <cfloat>

#include "case.h"

static std::u32string text(Draw &d) {
    static Strings any = Strings::text();
    return d.chars(any);
}

template <class Text, class Test>
static bool all(const Text &items, size_t least, Test test) {
    return items.size() >= least && std::all_of(items.begin(), items.end(), test);
}

FIND(blank_but_not_empty) { return fails_if(all(text(d), 2, [](char32_t c) { return c == ' ' || c == '\t' || c == '\n'; })); }

FIND(digits_overflow) { return fails_if(all(text(d), 11, [](char32_t c) { return c >= '0' && c <= '9'; })); }

FIND(byte_order_mark_first) { return fails_if(text(d).starts_with(U'\uFEFF')); }

FIND(trailing_space) {
    auto s = text(d);
    return fails_if(s.size() > 1 && s.back() == ' ' && s.front() != ' ');
}

FIND(parent_directory) { return fails_if(has(text(d), U"../")); }

FIND(escaped_quote) { return fails_if(has(text(d), U"\\\"")); }

FIND(line_separator) { return fails_if(has(text(d), U'\u2028')); }

FIND(one_text_ends_another) {
    auto a = text(d), b = text(d);
    return fails_if(b.size() >= 2 && a.size() > b.size() && a.ends_with(b));
}

FIND(palindrome) {
    auto s = text(d);
    return fails_if(distinct(s) >= 3 && std::equal(s.begin(), s.end(), s.rbegin()));
}

FIND(length_fills_a_byte) { return fails_if(d.bytes(0, 1000).size() == 256); }

FIND(power_of_ten) {
    i64 n = d.integer();
    return fails_if(n >= 1000 && show(n).find_first_not_of('0', 1) == std::string::npos && show(n)[0] == '1');
}

FIND(just_past_u16) { return fails_if(d.int32() == 65536); }

FIND(small_constant) { return fails_if(d.int32() == 10); }

FIND(negated_pair) {
    i64 a = d.int32(), b = d.int32();
    return fails_if(std::abs(a) > 100 && a == -b);
}

FIND(three_corners) {
    i64 a = d.int32(), b = d.int32(), c = d.int32();
    return fails_if(a == INT32_MAX && b > 0 && c < 0);
}

FIND(end_of_exact_integers) {
    double x = std::abs(d.real());
    return fails_if(x >= 0x1p53 && x <= 0x1p53 + 2);
}

FIND(sum_does_not_associate) {
    double a = d.real(-1e3, 1e3), b = d.real(-1e3, 1e3), c = d.real(-1e3, 1e3);
    return fails_if((a + b) + c != a + (b + c));
}

FIND(float_in_a_band) {
    double x = d.real(0, 360);
    return fails_if(x > 200 && x < 215);
}

FIND(infinities_cancel) {
    double a = d.real(-INFINITY, INFINITY, true, true), b = d.real(-INFINITY, INFINITY, true, true);
    return fails_if(std::isinf(a) && a == -b);
}

FIND(descending_list) {
    auto xs = d.integers(0, 1000000);
    return fails_if(distinct(xs) >= 6 && std::is_sorted(xs.rbegin(), xs.rend()));
}

FIND(all_negative) { return fails_if(all(d.integers(), 5, [](i64 x) { return x < 0; })); }

FIND(all_equal) {
    auto xs = d.integers();
    return fails_if(xs.size() >= 6 && distinct(xs) == 1 && xs[0]);
}

FIND(equal_lists) {
    auto xs = d.integers(), ys = d.integers();
    return fails_if(distinct(xs) >= 3 && xs == ys);
}

FIND(list_over_100) { return fails_if(d.integers().size() > 100); }

FIND(last_day_of_leap_year) {
    Date date = d.date();
    return fails_if(date.year % 4 == 0 && date.month == 12 && date.day == 31);
}

FIND(filled_then_drained) {
    static TextArray rules({"push", "pop", "peek", "len"});
    int size = 0, most = 0;
    return fails_if(d.machine(rules, [&](i64 rule) {
        size += (rule == 0) - (rule == 1 && size), most = std::max(most, size);
        return most >= 10 && size == 0 ? Draw::BROKEN : Draw::DONE;
    }));
}

FIND(text_key_used_again) {
    static TextArray rules({"put", "get", "compact"});
    std::set<std::u32string> keys;
    return fails_if(d.machine(rules, [&](i64 rule) {
        if (rule == 2) return Draw::DONE;
        auto key = text(d);
        if (rule == 0) keys.insert(key);
        return rule == 1 && key.size() > 2 && keys.count(key) ? Draw::BROKEN : Draw::DONE;
    }));
}

FIND(behind_an_ordering) {
    i64 a = d.integer(0, 1000), b = d.integer(0, 1000), c = d.integer(0, 1000), e = d.integer(0, 1000);
    d.assume(a < b && b < c && c < e);
    return fails_if(e - a > 900 && c - b < 50);
}

FIND(targeted_list) {
    auto xs = d.integers(0, 100, 0, 30);
    d.target(sum(xs) - 50.0 * std::count(xs.begin(), xs.end(), 100));
    return fails_if(sum(xs) > 2700 && !std::count(xs.begin(), xs.end(), 100));
}

FIND(targeted_floats) {
    double x = d.real(-100, 100), y = d.real(-100, 100), distance = std::hypot(x - 31.4, y + 27.2);
    d.target(-distance);
    return fails_if(distance < 0.5);
}
