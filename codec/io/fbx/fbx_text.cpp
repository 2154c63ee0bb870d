#include "codec/core/error.h"
#include "codec/io/fbx/fbx_record.h"
#include "codec/io/text.h"

#include <algorithm>
#include <charconv>

namespace posepress {
namespace {

/// Whatever is not a number stays text, and is refused where a number is needed.
FbxRecord::Value toValue(std::string_view word) {
    std::int64_t integer = 0;
    const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), integer);
    if (problem == std::errc() && end == word.data() + word.size())
        return integer;
    if (const std::optional<double> real = parseNumber(word))
        return *real;
    return std::string(word);
}

/// A record is `Name: value, value { records }`, and an array is `Name: *count { a: number, number }`.
class TextParser {
public:
    explicit TextParser(std::string_view text) : text_(text) { advance(); }

    FbxTree parse() && {
        if (kind_ != Kind::Name)
            throw Error("not an FBX file");
        FbxTree tree{FbxForm::Text, 0, {}};
        while (kind_ != Kind::End)
            tree.root.children.push_back(readRecord(0));
        const FbxRecord& version = tree.root.child("FBXHeaderExtension").child("FBXVersion");
        if (version.values.empty())
            throw Error("not an FBX file: it states no FBXVersion");
        tree.version = version.integer(0);
        return tree;
    }

private:
    enum class Kind : std::uint8_t { Name, Word, String, Open, Close, End };

    void skipSeparators() {
        while (true) {
            position_ = std::min(text_.find_first_not_of(" \t\r\n,", position_), text_.size());
            if (position_ == text_.size() || text_[position_] != ';')
                return;
            position_ = text_.find_first_of("\r\n", position_);
        }
    }

    void advance() {
        skipSeparators();
        const std::string_view rest = text_.substr(position_);
        std::size_t length = 1;
        if (rest.empty()) {
            kind_ = Kind::End;
            length = 0;
        } else if (rest.front() == '{' || rest.front() == '}') {
            kind_ = rest.front() == '{' ? Kind::Open : Kind::Close;
        } else if (rest.front() == '"') {
            const std::size_t close = rest.find('"', 1);
            if (close == std::string_view::npos)
                fail("the file is cut short");
            kind_ = Kind::String;
            token_ = rest.substr(1, close - 1);
            length = close + 1;
        } else {
            token_ = rest.substr(0, rest.find_first_of(" \t\r\n,;:{}\""));
            kind_ = rest.substr(token_.size()).starts_with(':') ? Kind::Name : Kind::Word;
            length = token_.size() + (kind_ == Kind::Name ? 1 : 0);
        }
        position_ += length;
    }

    void expect(Kind kind, const std::string& what) {
        if (kind_ != kind)
            fail(kind_ == Kind::End ? "the file is cut short" : "expected " + what);
        advance();
    }

    FbxRecord readRecord(int depth) {
        if (depth > maxFbxDepth)
            fail("records are nested too deeply");
        FbxRecord record;
        record.name = token_;
        expect(Kind::Name, "the name of a record");
        if (kind_ == Kind::Word && token_.starts_with('*')) {
            readArray(record);
            return record;
        }
        for (; kind_ == Kind::Word || kind_ == Kind::String; advance())
            record.values.push_back(kind_ == Kind::Word ? toValue(token_) : std::string(token_));
        if (kind_ == Kind::Open) {
            for (advance(); kind_ != Kind::Close;)
                record.children.push_back(readRecord(depth + 1));
            advance();
        }
        return record;
    }

    void readArray(FbxRecord& record) {
        advance();
        expect(Kind::Open, "'{'");
        if (kind_ == Kind::Name)
            advance();
        for (; kind_ == Kind::Word; advance()) {
            if (!isFbxArrayUnpacked(record.name))
                continue;
            const std::optional<double> number = parseNumber(token_);
            if (!number && isFbxKeyArray(record.name))
                fail("expected a finite number, but found " + inQuotes(token_));
            record.array.push_back(number.value_or(0));
        }
        expect(Kind::Close, "'}'");
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw Error("line " + std::to_string(std::ranges::count(text_.substr(0, position_), '\n') + 1) + ": " + cause);
    }

    std::string_view text_;
    std::size_t position_ = 0;
    Kind kind_ = Kind::End;
    std::string_view token_;
};

} // namespace

FbxTree parseTextFbx(std::string_view contents) {
    std::string storage;
    return TextParser(decodeText(contents, storage)).parse();
}

} // namespace posepress
