#include "core/formats/files/text_file.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/memory.h"

#include <QFile>
#include <QTextStream>

namespace swarmseg {

std::string readTextFile(const std::filesystem::path& file)
{
    QFile device(file);
    if (!device.open(QIODevice::ReadOnly)) {
        throw Refusal(device.errorString().toStdString());
    }
    requireRoom(4 * device.size());
    const QString text = QTextStream(&device).readAll();
    if (text.isEmpty() || text.contains(QChar::Null)) {
        throw Refusal(text.isEmpty() ? "the file is empty" : "it is not a text file");
    }
    return text.toStdString();
}

} // namespace swarmseg
