// The checks of one implementation of simd/lanes.hpp. lanes_test.cpp includes this once for each.

// Any NaN matches any other, but 0 does not match -0.
void expect_floats(const char* operation, Floats lanes, const std::function<float(int)>& expected) {
    float stored[8];
    store(stored, lanes);
    for (int i = 0; i < 8; ++i) {
        EXPECT_EQ(float_pattern(stored[i]), float_pattern(expected(i))) << operation << ", lane " << i;
        EXPECT_EQ(float_pattern(lanes[i]), float_pattern(stored[i])) << operation << ", lane " << i;
    }
}

void expect_ints(const char* operation, Ints lanes, const std::function<std::int64_t(int)>& expected) {
    std::uint32_t stored[8];
    store(stored, lanes);
    for (int i = 0; i < 8; ++i)
        EXPECT_EQ(stored[i], static_cast<std::uint32_t>(expected(i))) << operation << ", lane " << i;
}

void expect_mask(const char* operation, Ints mask, const std::function<bool(int)>& expected) {
    expect_ints(operation, mask, [&](int i) { return expected(i) ? -1 : 0; });
    unsigned set = 0;
    for (int i = 0; i < 8; ++i) set |= (expected(i) ? 1U : 0U) << i;
    EXPECT_EQ(bits(mask), set) << operation;
}

void expect_bytes(const char* operation, Bytes lanes, const std::function<int(int)>& expected) {
    std::uint8_t stored[32];
    store(stored, lanes);
    for (int i = 0; i < 32; ++i)
        EXPECT_EQ(stored[i], static_cast<std::uint8_t>(expected(i))) << operation << ", lane " << i;
}

void check_floats(const float* x, const float* y) {
    const Floats a = load(x);
    const Floats b = load(y);
    expect_floats("splat", splat(x[0]), [&](int) { return x[0]; });
    expect_floats("+", a + b, [&](int i) { return x[i] + y[i]; });
    expect_floats("-", a - y[0], [&](int i) { return x[i] - y[0]; });
    expect_floats("*", a * b, [&](int i) { return x[i] * y[i]; });
    expect_floats("/", 1 / b, [&](int i) { return 1 / y[i]; });
    expect_floats("negation", -a, [&](int i) { return -x[i]; });
    expect_floats("min", min(a, b), [&](int i) { return x[i] < y[i] ? x[i] : y[i]; });
    expect_floats("max", max(a, b), [&](int i) { return x[i] > y[i] ? x[i] : y[i]; });
    expect_floats("swap_halves", swap_halves(a), [&](int i) { return x[i ^ 4]; });
    expect_ints("bits_of", bits_of(a), [&](int i) { return std::bit_cast<std::uint32_t>(x[i]); });
    expect_floats("abs", abs(a), [&](int i) { return std::abs(x[i]); });
    expect_floats("sqrt", sqrt(a), [&](int i) { return std::sqrt(x[i]); });
    expect_floats("select", select(a < 1, a, b), [&](int i) { return x[i] < 1 ? x[i] : y[i]; });
    expect_mask("<", a < b, [&](int i) { return x[i] < y[i]; });
    expect_mask("<=", a <= b, [&](int i) { return x[i] <= y[i]; });
    expect_mask(">", a > b, [&](int i) { return x[i] > y[i]; });
    expect_mask(">=", a >= b, [&](int i) { return x[i] >= y[i]; });
    expect_ints("truncate", truncate(min(a, splat(1000))),
                [&](int i) { return x[i] < 1000 ? static_cast<std::int32_t>(std::max(x[i], -0x1p31F)) : 1000; });

    const auto lower = [](float first, float second) { return first < second ? first : second; };
    EXPECT_EQ(float_pattern(min_lane(a)), float_pattern(lower(lower(lower(x[0], x[4]), lower(x[2], x[6])),
                                                              lower(lower(x[1], x[5]), lower(x[3], x[7])))));
}

void check_vector4(const float* x, const float* y) {
    const Vector4 a = load_vector4(x);
    const Vector4 b = vector4(y[0], y[1], y[2], y[3]);
    expect_floats("Vector4 +", broadcast<0>(a + b), [&](int) { return x[0] + y[0]; });
    expect_floats("Vector4 -", broadcast<1>(a - b), [&](int) { return x[1] - y[1]; });
    expect_floats("Vector4 *", broadcast<2>(a * broadcast4<3>(b)), [&](int) { return x[2] * y[3]; });
    expect_floats("Vector4 /", broadcast<3>(a / b), [&](int) { return x[3] / y[3]; });
    float stored[4];
    store_vector4(stored, b);
    expect_floats("store_vector4", splat(stored[3]), [&](int) { return y[3]; });
    expect_floats("negated_by", broadcast<1>(negated_by(y[0], a)),
                  [&](int) { return std::signbit(x[1]) ? -y[0] : y[0]; });
    unsigned signs = 0;
    for (int i = 0; i < 4; ++i) signs |= (std::signbit(x[i]) ? 1U : 0U) << i;
    EXPECT_EQ(sign_bits(a), signs);
}

void check_ints(const std::int32_t* x, const std::int32_t* y) {
    const Ints a = load(reinterpret_cast<const std::uint32_t*>(x));
    const Ints b = load(reinterpret_cast<const std::uint32_t*>(y));
    expect_ints("+ and -", a + b - 1, [&](int i) { return x[i] + y[i] - 1; });
    expect_ints("&, | and ~", (a & ~b) | 0x101, [&](int i) { return (x[i] & ~y[i]) | 0x101; });
    expect_ints("<<", (a & 1023) << 20, [&](int i) { return (x[i] & 1023) << 20; });
    expect_ints("Ints min", min(a, b), [&](int i) { return std::min(x[i], y[i]); });
    expect_ints("Ints max", max(a, b), [&](int i) { return std::max(x[i], y[i]); });
    expect_ints("permute", permute(a, b & 7), [&](int i) { return x[y[i] & 7]; });
    const auto* const words = reinterpret_cast<const std::uint32_t*>(x);
    EXPECT_EQ(least_lane(a), static_cast<unsigned>(std::min_element(words, words + 8) - words));
    expect_mask("Ints <", a < b, [&](int i) { return x[i] < y[i]; });
    expect_mask("Ints >", a > 0, [&](int i) { return x[i] > 0; });
    expect_floats("to_floats", to_floats(a), [&](int i) { return static_cast<float>(x[i]); });

    std::int32_t pairs[8][2];
    store_interleaved(pairs, a, b);
    expect_ints("store_interleaved", a, [&](int i) { return pairs[i][0]; });
    expect_ints("store_interleaved", b, [&](int i) { return pairs[i][1]; });
    Ints first;
    Ints second;
    gather([&](int lane) { return pairs[7 - lane]; }, first, second);
    expect_ints("gather", first, [&](int i) { return x[7 - i]; });
    expect_ints("gather", second, [&](int i) { return y[7 - i]; });

    std::uint8_t bytes[8];
    store_narrowed(bytes, a & 0xFF);
    expect_ints("store_narrowed", a & 0xFF, [&](int i) { return bytes[i]; });
    expect_ints("load_widened", load_widened(bytes), [&](int i) { return x[i] & 0xFF; });
}

void check_bytes(const std::int32_t* x) {
    const auto* const words = reinterpret_cast<const std::uint32_t*>(x);
    const auto byte = [&](int i) { return std::clamp(x[i], -128, 127) & 0xFF; };
    const Bytes packed = pack_saturated(load(words), load(words + 8), load(words + 16), load(words + 24));
    expect_bytes("pack_saturated", packed, byte);
    expect_bytes("Bytes min", min(packed, splat_bytes(2)), [&](int i) { return std::min(byte(i), 2); });
    expect_bytes("Bytes |", packed | splat_bytes(0x11), [&](int i) { return byte(i) | 0x11; });
    std::uint8_t stored[32];
    store(stored, packed);
    Bytes counts = splat_bytes(254);
    count_equal(counts, load(stored), 128);
    expect_bytes("count_equal", counts, [&](int i) { return byte(i) == 128 ? 255 : 254; });
}

void check_sets_of_lanes() {
    const std::uint32_t values[8] = {70, 61, 52, 43, 34, 25, 16, 7};
    for (unsigned set = 0; set < 256; ++set) {
        std::vector<int> members;
        for (int lane = 0; lane < 8; ++lane) {
            if ((set >> lane & 1U) != 0) members.push_back(lane);
        }
        EXPECT_EQ(count_lanes(set), members.size());
        std::uint32_t compressed[8];
        compress(values, set, compressed);
        for (std::size_t i = 0; i < members.size(); ++i) EXPECT_EQ(compressed[i], values[members[i]]) << set;
        members.resize(8);
        expect_ints("lanes_in", lanes_in(set), [&](int i) { return members[i]; });
    }
}

// Each record has an allocation of its own, so that the address sanitizer sees any read beyond one.
void check_gathers() {
    std::vector<std::vector<float>> threes;
    std::vector<std::vector<float>> fours;
    const auto field = [](int lane, int which) { return static_cast<float>(10 * lane + which); };
    for (int i = 0; i < 8; ++i) {
        threes.push_back({field(i, 0), field(i, 1), field(i, 2)});
        fours.push_back({field(i, 3), field(i, 4), field(i, 5), field(i, 6)});
    }
    Floats fields[7];
    gather([&](int lane) { return threes[lane].data(); }, fields[0], fields[1], fields[2]);
    gather([&](int lane) { return fours[lane].data(); }, fields[3], fields[4], fields[5], fields[6]);
    for (int which = 0; which < 7; ++which)
        expect_floats("gather", fields[which], [&](int i) { return field(i, which); });
}

void check_every_operation() {
    Random random(1);
    for (int round = 0; round < 300 && !::testing::Test::HasFailure(); ++round) {
        // The offset of one element leaves the vectors unaligned.
        const std::vector<float> floats = awkward_floats(17, random);
        const std::vector<std::int32_t> ints = awkward_ints(33, random);
        check_floats(&floats[1], &floats[9]);
        check_vector4(&floats[1], &floats[9]);
        check_ints(&ints[1], &ints[9]);
        check_bytes(&ints[1]);
    }
    check_sets_of_lanes();
    check_gathers();
}
