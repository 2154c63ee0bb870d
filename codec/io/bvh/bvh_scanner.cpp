#include "codec/io/bvh/bvh_scanner.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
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

} // namespace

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
        const auto [stop, problem] = std::from_chars(next_, end_, value);
        if (problem == std::errc() && (stop == end_ || isWhiteSpace(*stop)) && std::isfinite(value))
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
