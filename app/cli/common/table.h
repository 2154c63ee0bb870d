#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace posepress::cli {

enum class Align : std::uint8_t { Left, Right };

/// Text in aligned columns, for standard output.
class Table {
public:
    struct Column {
        std::string heading;
        Align align = Align::Right;
    };

    explicit Table(const std::vector<Column>& columns);

    /// One cell for each column. Control characters are replaced, since names from files could drive the terminal.
    void addRow(std::vector<std::string> cells);
    void print() const;

private:
    std::vector<Align> aligns_;
    std::vector<std::vector<std::string>> rows_;
};

[[nodiscard]] std::string withDecimals(double value, int decimals);

} // namespace posepress::cli
