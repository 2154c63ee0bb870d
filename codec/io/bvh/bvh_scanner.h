#pragma once

#include <span>
#include <string>
#include <string_view>

namespace posepress {

/// Takes BVH text apart. Lines may end in LF, CRLF or CR, keywords may be in any case, and numbers may have decimal
/// commas. Whatever does not fit throws an Error that names the line.
class BvhScanner {
public:
    explicit BvhScanner(std::string_view text);

    /// Whether only white space is left.
    [[nodiscard]] bool atEnd();
    [[nodiscard]] std::size_t remainingBytes() const { return static_cast<std::size_t>(end_ - next_); }
    /// The lines left that are not blank.
    [[nodiscard]] std::size_t remainingRows() const;

    /// Takes the next word if it is `keyword`. A brace or a colon is a word of its own.
    bool accept(std::string_view keyword);
    void expect(std::string_view keyword);
    std::string_view word();
    /// The rest of the line, up to an opening brace.
    std::string_view name();
    double number();
    std::size_t count();

    /// Reads the next line that is not blank. Returns how many numbers it has, and stores as many as fit.
    std::size_t row(std::span<double> values);

    [[noreturn]] void fail(const std::string& cause) const;
    /// Fails with what was expected and what comes instead.
    [[noreturn]] void failExpecting(std::string_view expected);

private:
    void skipWhiteSpace();
    [[nodiscard]] std::string_view peekWord();
    double unusualNumber();

    const char* next_;
    const char* end_;
    std::size_t line_ = 1;
};

} // namespace posepress
