#pragma once

#include <QString>
#include <filesystem>
#include <string>
#include <string_view>

namespace swarmseg {

/// A file's name is any bytes, such as Latin-1 from an old disk, but Qt and our files hold Unicode.
using Path = std::filesystem::path;

/// Each byte that is not UTF-8 becomes a lone surrogate, as in Python, so `bytesOf` gives it back.
QString losslessText(std::string_view bytes);
std::string bytesOf(const QString& text);

/// Valid UTF-8 for people: each other byte is spelled out, as in "B\xE4r.png".
std::string escapedText(std::string_view bytes);

/// Likewise, as one line that XML can hold: each control character becomes a space.
QString printableText(std::string_view bytes);

/// Without the dot.
std::string lowerCaseExtension(const Path& file);

} // namespace swarmseg
