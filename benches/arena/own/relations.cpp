// Failing properties whose parts depend on one another, each with its known smallest counterexample.
#include "case.h"

static std::u32string text(Draw &d) {
    static Strings any = Strings::text();
    return d.chars(any);
}

using Pair = std::pair<i64, i64>;

// Numbers

SHRINK(sum_overflows_int32, "1 2147483647") {
    i64 a = d.int32(), b = d.int32();
    return fails_if(a + b > INT32_MAX, a, b);
}

SHRINK(three_in_order, "0 11 22") {
    i64 a = d.integer(0, 10000), b = d.integer(0, 10000), c = d.integer(0, 10000);
    return fails_if(b > a + 10 && c > b + 10, a, b, c);
}

SHRINK(triangle_inequality, "1 1 3") {
    i64 a = d.integer(1, 1000), b = d.integer(1, 1000), c = d.integer(1, 1000);
    return fails_if(a + b < c, a, b, c);
}

SHRINK(sum_of_two_is_third, "10 10 20") {
    i64 a = d.integer(0, 200), b = d.integer(0, 200), c = d.integer(0, 200);
    return fails_if(a >= 10 && b >= 10 && a + b == c, a, b, c);
}

SHRINK(double_of_the_other, "50 100") {
    i64 a = d.integer(0, 1000), b = d.integer(0, 1000);
    return fails_if(a >= 50 && b == 2 * a, a, b);
}

SHRINK(opposite_numbers, "100 -100") {
    i64 a = d.int32(), b = d.int32();
    return fails_if(std::abs(a) >= 100 && a == -b, a, b);
}

SHRINK(odd_residue, "1008") {
    i64 n = d.integer(0, 1000000000);
    return fails_if(n > 1000 && n % 37 == 9, n);
}

SHRINK(five_bits_set, "31") {
    i64 n = d.integer(0, INT64_MAX);
    return fails_if(__builtin_popcountll(n) >= 5, n);
}

SHRINK(digit_seven, "107") {
    i64 n = d.integer(0, 1000000000);
    return fails_if(n > 100 && has(show(n), '7'), n);
}

SHRINK(narrow_window, "5000") {
    i64 n = d.integer(0, 100000);
    return fails_if((n >= 5000 && n < 6000) || n > 90000, n);
}

SHRINK(remainder_is_negative, "-1 2") {
    i64 a = d.int32(), b = d.int32();
    return fails_if(b && a % b < 0, a, b);
}

SHRINK(shared_factor, "6 9") {
    i64 a = d.integer(1, 10000), b = d.integer(1, 10000);
    return fails_if(std::gcd(a, b) > 2 && a % b && b % a, a, b);
}

SHRINK(filtered_even, "1002") {
    i64 n = d.filter([&] { return d.integer(0, 1000000); }, [](i64 x) { return x % 3 == 0; });
    return fails_if(n > 1000, n);
}

SHRINK(addition_is_absorbed, "1 9007199254740992") {
    double a = d.real(0, 1e300), b = d.real(0, 1e300);
    return fails_if(a >= 1 && a + b == b, a, b);
}

SHRINK(floats_sum_past_one, "1 1") {
    double a = d.real(0, 1), b = d.real(0, 1);
    return fails_if(a + b > 1.5, a, b);
}

SHRINK(float_in_a_gap, "0.3125") {
    double x = d.real(0, 1);
    return fails_if(x > 0.3 && x < 0.35, x);
}

SHRINK(float_list_sum, "[101]") {
    auto xs = d.list([&] { return d.real(0, 1000); });
    return fails_if(std::accumulate(xs.begin(), xs.end(), 0.0) > 100, xs);
}

SHRINK(dates_a_year_apart, "2000-1-1 2001-1-1") {
    Date a = d.date(), b = d.date();
    return fails_if(b.year > a.year, a, b);
}

SHRINK(friday_the_13th, "1999-8-13") {
    Date date = d.date();
    int year = date.year - (date.month < 3), month = (date.month + 9) % 12;
    int weekday = (year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + date.day + 2) % 7;
    return fails_if(date.day == 13 && weekday == 5, date);
}

// Lists

SHRINK(strictly_rising_run, "[0,1,2,3]") {
    auto xs = d.integers();
    int run = 0, longest = 0;
    for (size_t i = 0; i < xs.size(); i++) longest = std::max(longest, run = i && xs[i] > xs[i - 1] ? run + 1 : 1);
    return fails_if(longest >= 4, xs);
}

SHRINK(bounded_elements_sum, "[1,100,100,100]") {
    auto xs = d.integers(0, 100);
    return fails_if(sum(xs) > 300, xs);
}

SHRINK(mean_below_median, "[0,1,1]") {
    auto xs = d.integers(0, 1000), sorted = xs;
    std::sort(sorted.begin(), sorted.end());
    return fails_if(xs.size() % 2 && sum(xs) < sorted[xs.size() / 2] * i64(xs.size()), xs);
}

SHRINK(lists_share_a_value, "[10] [10]") {
    auto xs = d.integers(0, 1000), ys = d.integers(0, 1000);
    return fails_if(std::any_of(xs.begin(), xs.end(), [&](i64 x) { return x >= 10 && std::count(ys.begin(), ys.end(), x); }), xs, ys);
}

SHRINK(pair_hits_target, "[1,2] 3") {
    auto xs = d.integers(1, 50);
    i64 target = d.integer(0, 100);
    bool hit = false;
    for (i64 x : xs)
        for (i64 y : xs) hit |= x < y && x + y == target;
    return fails_if(hit, xs, target);
}

SHRINK(two_indices_differ, "[0,0,1] 0 2") {
    auto xs = d.integers(0, 100, 1);
    i64 i = d.integer(0, xs.size() - 1), j = d.integer(0, xs.size() - 1);
    return fails_if(j > i + 1 && xs[i] != xs[j], xs, i, j);
}

SHRINK(key_with_two_values, "[('',0),('',1)]") {
    auto rows = d.list([&] { return d.span(TUPLE, [&] { return std::pair{text(d), d.int32()}; }); });
    bool clash = false;
    for (auto &a : rows)
        for (auto &b : rows) clash |= a.first == b.first && a.second != b.second;
    return fails_if(clash, rows);
}

SHRINK(cycle_of_three, "[(0,1),(1,2),(2,0)]") {
    auto edges = d.list([&] { return d.span(TUPLE, [&] { return Pair{d.integer(0, 6), d.integer(0, 6)}; }); });
    bool cycle = false;
    for (auto [a, b] : edges)
        for (auto [c, e] : edges) cycle |= b == c && a != b && b != e && a != e && std::count(edges.begin(), edges.end(), Pair{e, a});
    return fails_if(cycle, edges);
}

SHRINK(ragged_rows, "[[],[0]]") {
    auto rows = d.list([&] { return d.integers(); });
    return fails_if(std::any_of(rows.begin(), rows.end(), [&](auto &row) { return row.size() != rows[0].size(); }), rows);
}

SHRINK(chunk_does_not_divide, "[0,0,0] 2") {
    auto xs = d.integers();
    i64 size = d.integer(1, 20);
    return fails_if(i64(xs.size()) > size && xs.size() % size, xs, size);
}

SHRINK(value_at_a_far_position, "[0,0,0,0,0,0,0,0,0,0,0,0,50]") {
    auto xs = d.integers(0, 1000);
    return fails_if(xs.size() > 12 && xs[12] >= 50, xs);
}

SHRINK(flags_alternate, "[false,true,false,true]") {
    auto flags = d.list([&] { return d.boolean(); });
    int changes = 0;
    for (size_t i = 1; i < flags.size(); i++) changes += flags[i] != flags[i - 1];
    return fails_if(changes >= 3, flags);
}

SHRINK(overlapping_bookings, "[(0,1),(0,1)]") {
    auto slots = d.list([&] { return d.span(TUPLE, [&] { return Pair{d.integer(0, 10000), d.integer(1, 100)}; }); });
    bool overlap = false;
    for (size_t i = 0; i < slots.size(); i++)
        for (size_t j = 0; j < i; j++)
            overlap |= slots[i].first < slots[j].first + slots[j].second && slots[j].first < slots[i].first + slots[i].second;
    return fails_if(overlap, slots);
}

// Text

SHRINK(not_a_palindrome, "'01'") {
    auto s = text(d);
    return fails_if(!std::equal(s.begin(), s.end(), s.rbegin()), s);
}

SHRINK(needle_in_haystack, "'000' '00'") {
    auto haystack = text(d), needle = text(d);
    return fails_if(needle.size() >= 2 && haystack != needle && has(haystack, needle), haystack, needle);
}

SHRINK(anagrams, "'01' '10'") {
    auto a = text(d), b = text(d);
    return fails_if(a != b && a.size() == b.size() && std::is_permutation(a.begin(), a.end(), b.begin()), a, b);
}

SHRINK(utf8_longer_than_eight, "'0<10000><10000>'") {
    auto s = text(d);
    size_t bytes = 0;
    for (char32_t c : s) bytes += 1 + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    return fails_if(bytes > 8, s);
}

SHRINK(three_words, "'0 0 0'") {
    auto s = text(d);
    int words = 0;
    for (size_t i = 0; i < s.size(); i++) words += s[i] != ' ' && (!i || s[i - 1] == ' ');
    return fails_if(words >= 3, s);
}

SHRINK(upper_lower_and_digit, "'0Aa'") {
    auto s = text(d);
    auto any = [&](char32_t low, char32_t high) { return std::any_of(s.begin(), s.end(), [&](char32_t c) { return c >= low && c <= high; }); };
    return fails_if(any('0', '9') && any('a', 'z') && any('A', 'Z'), s);
}

SHRINK(number_in_text, "256") {
    static Strings digits = Strings::regex("[0-9]{1,6}");
    auto s = d.utf8(digits);
    return fails_if(atoi(s.c_str()) > 255, s);
}

SHRINK(joined_text_is_ambiguous, "'' '0' '0' ''") {
    auto a = text(d), b = text(d), c = text(d), e = text(d);
    return fails_if(a != c && a + b == c + e, a, b, c, e);
}

// Trees and machines

struct Tree {
    std::string shown;
    i64 low = INT64_MAX, high = INT64_MIN, height = 0;
    bool ordered = true, balanced = true;
};

static Tree tree(Draw &d, int room) {
    return d.one_of(room ? 2 : 1, [&](i64 kind) {
        if (!kind) return Tree{"."};
        i64 key = d.integer(0, 100);
        Tree l = tree(d, room - 1), r = tree(d, room - 1);
        return Tree{"(" + show(key) + l.shown + r.shown + ")", std::min({key, l.low, r.low}), std::max({key, l.high, r.high}),
                    1 + std::max(l.height, r.height), l.ordered && r.ordered && l.high < key && key < r.low,
                    l.balanced && r.balanced && std::abs(l.height - r.height) < 2};
    });
}

SHRINK(tree_is_unbalanced, "(0.(0.(0..)))") {
    Tree made = tree(d, 6);
    return fails_if(!made.balanced, made.shown);
}

SHRINK(search_tree_three_high, "(0.(1.(2..)))") {
    Tree made = tree(d, 4);
    return fails_if(made.ordered && made.height >= 3, made.shown);
}

SHRINK(ring_buffer_wraps, "push push push pop push") {
    static TextArray rules({"push", "pop", "peek"});
    i64 size = 0, pushed = 0;
    std::string steps;
    bool broken = d.machine(rules, [&](i64 rule) {
        if (rule ? size == 0 : size == 3) return Draw::SKIPPED;
        steps += (steps.empty() ? "" : " ") + std::string(rules.pointers[rule]);
        if (rule == 0) d.int32(), size++, pushed++;
        size -= rule == 1;
        return pushed > 3 ? Draw::BROKEN : Draw::DONE;
    });
    return fails_if(broken, steps);
}

SHRINK(transfer_to_a_closed_account, "open open link01 close1") {
    static TextArray rules({"open", "link", "close"});
    i64 pool = d.pool(), a, b;
    std::set<i64> linked;
    std::map<i64, i64> number;
    std::string steps;
    bool broken = d.machine(rules, [&](i64 rule) {
        std::string step = rules.pointers[rule];
        if (rule == 0) number.emplace(d.pool_add(pool), number.size());
        else if (!d.pool_pick(pool, rule == 2, a)) return Draw::SKIPPED;
        if (rule == 1 && (!d.pool_pick(pool, false, b) || a == b)) return Draw::SKIPPED;
        if (rule == 1) linked.insert(b);
        steps += (steps.empty() ? "" : " ") + step + (rule ? show(number[a]) : "") + (rule == 1 ? show(number[b]) : "");
        return rule == 2 && linked.count(a) ? Draw::BROKEN : Draw::DONE;
    });
    return fails_if(broken, steps);
}

SHRINK(quota_is_exceeded, "add1 add100 add100") {
    static TextArray rules({"add", "remove", "reset"});
    i64 used = 0;
    std::string steps;
    bool broken = d.machine(rules, [&](i64 rule) {
        i64 amount = rule < 2 ? d.integer(1, 100) : 0;
        steps += (steps.empty() ? "" : " ") + (rules.pointers[rule] + show(amount));
        used = rule == 0 ? used + amount : rule == 1 ? std::max<i64>(0, used - amount) : 0;
        return used > 200 ? Draw::BROKEN : Draw::DONE;
    });
    return fails_if(broken, steps);
}
