#pragma once

#include "core/engine/base/numbers.h"
#include "core/formats/files/file_names.h"

#include <QLocale>
#include <filesystem>

namespace swarmseg {

inline QString toQString(const std::string& text)
{
    return losslessText(text);
}

inline std::filesystem::path toPath(const QString& text)
{
    return bytesOf(text);
}

/// Rounded to significant digits, but never within its whole part, as the user's locale writes numbers.
inline QString shown(double value, int digits)
{
    const QString plain = toQString(rounded(value, digits));
    if (!std::isfinite(value) || plain.contains('e')) {
        return QString(plain).replace('.', QLocale().decimalPoint());
    }
    return QLocale().toString(value, 'f', static_cast<int>(plain.section('.', 1).size()));
}

/// A share of 1 as a percentage. A tiny one is not shown as 0.
inline QString shownPercent(double share)
{
    return (share > 0 && share < 0.001 ? shown(100 * share, 1) : QLocale().toString(100 * share, 'f', 1)) +
           "%";
}

} // namespace swarmseg
