#include "app/cli/common/table.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace posepress::cli {
namespace {

std::size_t characterCount(const std::string& utf8) {
    return static_cast<std::size_t>(std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

} // namespace

Table::Table(const std::vector<Column>& columns) : rows_(1) {
    for (const Column& column : columns) {
        aligns_.push_back(column.align);
        rows_.front().push_back(column.heading);
    }
}

void Table::addRow(std::vector<std::string> cells) {
    for (std::string& cell : cells)
        std::ranges::replace_if(
            cell, [](unsigned char byte) { return byte < ' '; }, '?');
    rows_.push_back(std::move(cells));
}

void Table::print() const {
    std::vector<std::size_t> widths(aligns_.size());
    for (const std::vector<std::string>& row : rows_)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], characterCount(row[i]));

    for (const std::vector<std::string>& row : rows_) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - characterCount(row[i]), ' ');
            line += (aligns_[i] == Align::Left ? row[i] + padding : padding + row[i]) + "  ";
        }
        std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
}

std::string withDecimals(double value, int decimals) {
    const bool roundsToZero = std::abs(value) < 0.5 * std::pow(10, -decimals);
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << (roundsToZero ? 0.0 : value);
    return text.str();
}

} // namespace posepress::cli
