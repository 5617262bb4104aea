#include "core/formats/files/file_names.h"

#include <QChar>
#include <QString>
#include <glib.h>

namespace swarmseg {
namespace {

constexpr char16_t escapedByteBase = 0xDC00;

template <typename Escape>
QString decodedWith(std::string_view bytes, const Escape& escape)
{
    QString text;
    while (!bytes.empty()) {
        const char* end = nullptr;
        g_utf8_validate_len(bytes.data(), bytes.size(), &end);
        const std::string_view valid = bytes.substr(0, end - bytes.data());
        text += QString::fromUtf8(valid);
        bytes.remove_prefix(valid.size());
        if (!bytes.empty()) { // GLib stops at a zero too.
            text +=
                bytes.front() == 0 ? QString(QChar::Null) : escape(static_cast<unsigned char>(bytes.front()));
            bytes.remove_prefix(1);
        }
    }
    return text;
}

} // namespace

QString losslessText(std::string_view bytes)
{
    return decodedWith(bytes, [](int byte) { return QString(QChar(escapedByteBase + byte)); });
}

std::string bytesOf(const QString& text)
{
    std::string bytes;
    qsizetype done = 0;
    for (qsizetype index = 0; index < text.size(); ++index) {
        const int byte = text[index].unicode() - escapedByteBase;
        if (byte >= 0x80 && byte <= 0xFF && (index == 0 || !text[index - 1].isHighSurrogate())) {
            bytes += text.sliced(done, index - done).toStdString() + static_cast<char>(byte);
            done = index + 1;
        }
    }
    return bytes + text.sliced(done).toStdString();
}

std::string escapedText(std::string_view bytes)
{
    return decodedWith(bytes, [](int byte) { return QString::asprintf("\\x%02X", byte); }).toStdString();
}

QString printableText(std::string_view bytes)
{
    QString text = QString::fromStdString(escapedText(bytes));
    std::ranges::replace_if(
        text,
        [](QChar letter) { return letter.category() == QChar::Other_Control || letter.isNonCharacter(); },
        QChar(' '));
    return text;
}

std::string lowerCaseExtension(const Path& file)
{
    return QString::fromStdString(file.extension().string()).mid(1).toLower().toStdString();
}

} // namespace swarmseg
