#include "core/formats/files/text_file.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/memory.h"
#include "core/formats/files/open_file.h"

#include <QByteArray>
#include <QChar>
#include <QFile>
#include <QString>
#include <QStringConverter>
#include <QStringDecoder>

namespace swarmseg {

std::string readTextFile(const std::filesystem::path& file)
{
    OpenFile device(file);
    requireRoom(4 * device.size());
    const QByteArray bytes = device.readAll();
    if (device.error() != QFile::NoError) {
        throw Refusal(device.errorString().toStdString());
    }
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    if (text.isEmpty() || text.contains(QChar::Null)) {
        throw Refusal(text.isEmpty() ? "the file is empty" : "it is not a text file");
    }
    if (decoder.hasError()) {
        const auto line = text.left(text.indexOf(QChar::ReplacementCharacter)).count('\n') + 1;
        throw Refusal("line " + std::to_string(line) +
                      R"( is not UTF-8. Save the file in that encoding; Excel calls it "CSV UTF-8")");
    }
    return text.toStdString();
}

} // namespace swarmseg
