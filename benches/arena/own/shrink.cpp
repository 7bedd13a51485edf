// Failing properties from everyday kinds of code, each with its known smallest counterexample.
#include <deque>

#include "case.h"

static std::u32string ascii(Draw &d) {
    static Strings any = Strings::text(0, 100, "ascii");
    return d.chars(any);
}

using Pair = std::pair<i64, i64>;

static std::vector<Pair> pairs(Draw &d, i64 low, i64 high) {
    return d.list([&] { return d.span(TUPLE, [&] { return Pair{d.integer(low, high), d.integer(low, high)}; }); });
}

// Parsers

SHRINK(csv_needs_quoting, "','") {
    auto field = ascii(d);
    return fails_if(field.find_first_of(U",\"\n") != field.npos, field);
}

SHRINK(brackets_three_deep, "'((('") {
    static Strings brackets = Strings::text(0, 60, nullptr, {}, '(', ')');
    auto text = d.chars(brackets);
    int depth = 0, deepest = 0;
    for (char32_t c : text) deepest = std::max(deepest, depth = std::max(0, depth + (c == '(' ? 1 : -1)));
    return fails_if(deepest >= 3, text);
}

SHRINK(key_without_value, "'0='") {
    auto line = ascii(d);
    return fails_if(line.size() > 1 && line.back() == '=' && line.front() != '=', line);
}

SHRINK(path_escapes_root, "[..]") {
    static Strings segment = Strings::regex("[a-z]{1,8}|\\.|\\.\\.");
    auto path = d.list([&] { return d.utf8(segment); });
    int depth = 0;
    bool escapes = false;
    for (auto &part : path) escapes |= (depth += part == ".." ? -1 : part != ".") < 0;
    return fails_if(escapes, path);
}

SHRINK(same_but_for_case, "'A' 'a'") {
    auto a = ascii(d), b = ascii(d);
    auto lower = [](std::u32string s) {
        for (auto &c : s) c = tolower(c);
        return s;
    };
    return fails_if(a != b && lower(a) == lower(b), a, b);
}

SHRINK(prefix_of_another, "'00' '000'") {
    auto a = ascii(d), b = ascii(d);
    return fails_if(a.size() >= 2 && b.size() > a.size() && b.starts_with(a), a, b);
}

static std::string json(Draw &d, int room, int &depth) {
    return d.one_of(room ? 3 : 2, [&](i64 kind) -> std::string {
        if (kind < 2) return depth = 0, kind ? show(d.int32()) : "null";
        int deepest = 0;
        auto items = d.list([&] {
            auto item = json(d, room - 1, depth);
            return deepest = std::max(deepest, depth), item;
        });
        return depth = deepest + 1, show(items);
    });
}

SHRINK(json_three_deep, "[[[]]]") {
    int depth = 0;
    auto text = json(d, 5, depth);
    return fails_if(depth >= 3, text);
}

// Codecs

static std::vector<i64> numbers_of(const std::string &bytes) {
    std::vector<i64> numbers;
    for (unsigned char byte : bytes) numbers.push_back(byte);
    return numbers;
}

SHRINK(run_length_of_five, "[1,1,1,1,1]") {
    auto data = numbers_of(d.bytes());
    int run = 0, longest = 0;
    for (size_t i = 0; i < data.size(); i++)
        longest = std::max(longest, run = !data[i] ? 0 : i && data[i] == data[i - 1] ? run + 1 : 1);
    return fails_if(longest >= 5, data);
}

SHRINK(varint_three_bytes, "-8193") {
    i64 n = d.int32();
    return fails_if(n < 0 && -2 * n - 1 >= 1 << 14, n);
}

SHRINK(frame_length_prefix, "[2,0,128]") {
    auto frame = numbers_of(d.bytes());
    return fails_if(frame.size() > 2 && frame[0] == i64(frame.size()) - 1 && frame.back() >= 128, frame);
}

SHRINK(checksum_wraps_to_zero, "[1,255]") {
    auto data = numbers_of(d.bytes(0, 12));
    return fails_if(sum(data) > 0 && sum(data) % 256 == 0, data);
}

SHRINK(flag_bits, "2564") {
    i64 flags = d.integer(0, UINT32_MAX);
    return fails_if((flags & 0xA04) == 0xA04, flags);
}

SHRINK(float_loses_precision, "16777217") {
    double x = d.real(0, 1e12);
    return fails_if(x == std::floor(x) && double(float(x)) != x, x);
}

// Interval sets, graphs and grids

SHRINK(intervals_touch, "[(0,1),(1,2)]") {
    auto spans = pairs(d, 0, 50);
    bool touch = false;
    for (auto [a, b] : spans)
        for (auto [c, e] : spans) touch |= a < b && c < e && b == c;
    return fails_if(touch, spans);
}

SHRINK(interval_strictly_inside, "[(0,3),(1,2)]") {
    auto spans = d.list([&] {
        return d.span(FLAT_MAP, [&] {
            i64 start = d.integer(0, 1000);
            return Pair{start, d.integer(start + 1, 2000)};
        });
    });
    bool inside = false;
    for (auto [a, b] : spans)
        for (auto [c, e] : spans) inside |= a < c && e < b;
    return fails_if(inside, spans);
}

SHRINK(graph_has_two_cycle, "2 [(0,1),(1,0)]") {
    i64 nodes = d.integer(1, 12);
    auto edges = pairs(d, 0, nodes - 1);
    bool cycle = false;
    for (auto [a, b] : edges) cycle |= a != b && std::count(edges.begin(), edges.end(), Pair{b, a});
    return fails_if(cycle, nodes, edges);
}

SHRINK(table_not_symmetric, "[[0,0],[1,0]]") {
    u64 side = d.integer(1, 8);
    auto rows = d.list([&] { return d.integers(0, 99, side, side); }, side, side);
    bool differs = false;
    for (u64 r = 0; d.live() && r < side; r++)
        for (u64 c = 0; c < side; c++) differs |= rows[r][c] != rows[c][r];
    return fails_if(differs, rows);
}

SHRINK(counted_loop, "[700,0]") {
    std::vector<i64> xs(d.integer(0, 40));
    for (auto &x : xs) x = d.integer(0, 1000);
    return fails_if(xs.size() > 1 && *std::max_element(xs.begin(), xs.end() - 1) >= 700, xs);
}

SHRINK(slice_is_unsorted, "[1,0] 0 2 | [0,-1] 0 2") {
    auto xs = d.integers(INT32_MIN, INT32_MAX);
    i64 from = d.integer(0, xs.size()), to = d.integer(from, xs.size());
    return fails_if(!std::is_sorted(xs.begin() + from, xs.begin() + to), xs, from, to);
}

SHRINK(area_overflows, "17 61681") {
    i64 width = d.integer(0, 65535), height = d.integer(0, 65535);
    return fails_if(width * height > 1 << 20, width, height);
}

SHRINK(page_offset, "4189") {
    i64 offset = d.integer(0, 1 << 30);
    return fails_if(offset > 4096 && offset % 512 == 93, offset);
}

SHRINK(late_month_end, "2030-1-31") {
    Date date = d.date();
    return fails_if(date.year >= 2030 && date.day == 31, date);
}

// Caches and stores

static void trace(std::string &steps, const std::string &step) { steps += (steps.empty() ? "" : " ") + step; }

// A cache of two whose reads do not refresh an entry.
SHRINK(lru_forgets_reads, "put0 put1 get0 put2 get0 | put0 put1 get0 put2 get1") {
    static TextArray rules({"put", "get"});
    std::deque<i64> real, model;
    std::string steps;
    bool broken = d.machine(rules, [&](i64 rule) {
        i64 key = d.integer(0, 9);
        trace(steps, rules.pointers[rule] + show(key));
        bool in_real = std::count(real.begin(), real.end(), key), in_model = std::count(model.begin(), model.end(), key);
        if (rule == 1 && in_real != in_model) return Draw::BROKEN;
        for (auto *cache : {&real, &model}) {
            if (rule == 1 && (cache == &real || !in_model)) continue;
            std::erase(*cache, key), cache->push_back(key);
            if (cache->size() > 2) cache->pop_front();
        }
        return Draw::DONE;
    });
    return fails_if(broken, steps);
}

// A store whose snapshots see later deletes.
SHRINK(snapshot_sees_delete, "put0 snapshot delete0 read0") {
    static TextArray rules({"put", "delete", "snapshot", "read", "release"});
    std::set<i64> live;
    std::map<i64, std::set<i64>> snapshots;
    std::string steps;
    i64 pool = d.pool(), snapshot;
    bool broken = d.machine(rules, [&](i64 rule) {
        if (rule >= 3 && !d.pool_pick(pool, rule == 4, snapshot)) return Draw::SKIPPED;
        if (rule == 2) snapshots[d.pool_add(pool)] = live;
        if (rule == 2 || rule == 4) return trace(steps, rules.pointers[rule]), Draw::DONE;
        i64 key = d.integer(0, 1000);
        trace(steps, rules.pointers[rule] + show(key));
        if (rule == 0) live.insert(key), d.bytes(0, 8);
        if (rule == 1) live.erase(key);
        return rule == 3 && snapshots[snapshot].count(key) && !live.count(key) ? Draw::BROKEN : Draw::DONE;
    });
    return fails_if(broken, steps);
}

SHRINK(account_overdrawn, "deposit100 withdraw100") {
    static TextArray rules({"deposit", "withdraw"});
    i64 balance = 0;
    std::string steps;
    bool broken = d.machine(rules, [&](i64 rule) {
        i64 amount = d.integer(1, 1000);
        if (rule == 1 && amount > balance) return Draw::SKIPPED;
        trace(steps, rules.pointers[rule] + show(amount));
        balance += rule ? -amount - (amount >= 100) : amount;
        return balance < 0 ? Draw::BROKEN : Draw::DONE;
    });
    return fails_if(broken, steps);
}

SHRINK(set_with_a_gap, "[0,1,3]") {
    auto keys = d.set([&] { return d.integer(0, 1000); });
    auto sorted = keys;
    std::sort(sorted.begin(), sorted.end());
    return fails_if(keys.size() >= 3 && sorted.back() - sorted.front() >= i64(keys.size()), keys);
}
