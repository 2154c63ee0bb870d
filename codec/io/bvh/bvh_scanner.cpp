#include "codec/io/bvh/bvh_scanner.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace posepress {
namespace {

bool isLineEnd(char c) {
    return c == '\n' || c == '\r';
}

bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

bool isWhiteSpace(char c) {
    return isBlank(c) || isLineEnd(c);
}

bool isPunctuation(char c) {
    return c == '{' || c == '}' || c == ':';
}

/// Reads a number of digits and a decimal mark, which is nearly all that a capture has, and returns its end, or else
/// null. The digits and the power of ten are both exact as doubles, so their quotient is correctly rounded.
const char* readPlainDecimal(const char* next, const char* end, double& value) {
    static constexpr std::array powersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    // Signs come at random, so they are taken without a branch.
    const int minusCount = *next == '-' ? 1 : 0;
    next += minusCount;
    std::uint64_t digits = 0;
    const auto readDigits = [&] {
        const char* first = next;
        for (; next != end && *next >= '0' && *next <= '9'; ++next)
            digits = digits * 10 + static_cast<unsigned>(*next - '0');
        return static_cast<std::size_t>(next - first);
    };
    const std::size_t wholeCount = readDigits();
    std::size_t decimalCount = 0;
    if (next != end && (*next == '.' || *next == ',')) {
        ++next;
        decimalCount = readDigits();
    }
    const std::size_t count = wholeCount + decimalCount;
    if (count == 0 || count >= powersOfTen.size() || (next != end && !isWhiteSpace(*next)))
        return nullptr;
    value = static_cast<double>(digits) / powersOfTen[decimalCount] * (1 - 2 * minusCount);
    return next;
}

} // namespace

BvhScanner::BvhScanner(std::string_view text) : next_(text.data()), end_(text.data() + text.size()) {
    // Old tools end a file with Ctrl+Z, or pad it with zeros.
    while (end_ != next_ && (end_[-1] == '\x1A' || end_[-1] == '\0'))
        --end_;
}

std::size_t BvhScanner::remainingRows() const {
    std::size_t rows = 0;
    for (BvhScanner rest = *this; !rest.atEnd(); ++rows)
        rest.next_ = std::find_if(rest.next_, end_, isLineEnd);
    return rows;
}

void BvhScanner::skipWhiteSpace() {
    std::size_t lineEnds = 0;
    for (; next_ != end_ && isWhiteSpace(*next_); ++next_)
        if (*next_ == '\n' || (*next_ == '\r' && (next_ + 1 == end_ || next_[1] != '\n')))
            ++lineEnds;
    // A message about the end of the file names the last line with something on it.
    if (next_ != end_)
        line_ += lineEnds;
}

bool BvhScanner::atEnd() {
    skipWhiteSpace();
    return next_ == end_;
}

std::string_view BvhScanner::peekWord() {
    if (atEnd())
        return {};
    if (isPunctuation(*next_))
        return {next_, 1};
    return {next_, std::find_if(next_, end_, [](char c) { return isWhiteSpace(c) || isPunctuation(c); })};
}

std::string_view BvhScanner::word() {
    const std::string_view found = peekWord();
    next_ += found.size();
    return found;
}

bool BvhScanner::accept(std::string_view keyword) {
    if (lowerCase(peekWord()) != lowerCase(keyword))
        return false;
    next_ += keyword.size();
    return true;
}

void BvhScanner::expect(std::string_view keyword) {
    if (!accept(keyword))
        failExpecting(inQuotes(keyword));
}

std::string_view BvhScanner::name() {
    const char* first = std::find_if_not(next_, end_, isBlank);
    next_ = std::find_if(first, end_, [](char c) { return isLineEnd(c) || c == '{'; });
    const char* last = next_;
    while (last != first && isBlank(last[-1]))
        --last;
    return {first, last};
}

double BvhScanner::number() {
    skipWhiteSpace();
    return unusualNumber();
}

/// The slow way, for all that std::from_chars does not take.
double BvhScanner::unusualNumber() {
    std::string text(peekWord());
    std::ranges::replace(text, ',', '.');
    const std::optional<double> value = parseNumber(text);
    if (!value)
        failExpecting("a finite number");
    next_ += text.size();
    return *value;
}

std::size_t BvhScanner::count() {
    const std::string_view text = peekWord();
    std::size_t value = 0;
    const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc() || stop != text.data() + text.size())
        failExpecting("a whole number");
    next_ = stop;
    return value;
}

std::size_t BvhScanner::row(std::span<double> values) {
    skipWhiteSpace();
    std::size_t found = 0;
    for (; next_ != end_ && !isLineEnd(*next_); ++found) {
        double value = 0;
        if (const char* plainEnd = readPlainDecimal(next_, end_, value))
            next_ = plainEnd;
        else if (const auto [stop, problem] = std::from_chars(next_, end_, value);
                 problem == std::errc() && (stop == end_ || isWhiteSpace(*stop)) && std::isfinite(value))
            next_ = stop;
        else
            value = unusualNumber();
        if (found < values.size())
            values[found] = value;
        while (next_ != end_ && isBlank(*next_))
            ++next_;
    }
    return found;
}

void BvhScanner::fail(const std::string& cause) const {
    throw Error("line " + std::to_string(line_) + ": " + cause);
}

void BvhScanner::failExpecting(std::string_view expected) {
    const std::string_view found = peekWord();
    fail("expected " + std::string(expected) +
         (found.empty() ? ", but the file is cut short" : ", but found " + inQuotes(found)));
}

} // namespace posepress
