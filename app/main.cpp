#include "core/formats/files/file_names.h"
#include "core/formats/files/memory_limit.h"
#include "ui/main_window.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QString>

int main(int argc, char** argv)
{
    swarmseg::limitMemoryToWhatThereIs();
    QCoreApplication::setOrganizationName("swarmseg");
    QCoreApplication::setApplicationName("swarmseg");
    QCoreApplication::setApplicationVersion(SWARMSEG_VERSION);

    // Before Qt looks for a display, so that --help and --version need none.
    QCommandLineParser parser;
    parser.setApplicationDescription("Segments photos by clustering their pixels. See also swarmseg-cli.");
    const QCommandLineOption help = parser.addHelpOption();
    const QCommandLineOption version = parser.addVersionOption();
    parser.addPositionalArgument("photo", "The photo, folder of photos, table or project to open.",
                                 "[PHOTO | FOLDER | PROJECT]");
    parser.parse({argv, argv + argc});
    if (parser.isSet(help) || parser.isSet(version)) {
        parser.process(QCoreApplication(argc, argv));
    }

    const QApplication application(argc, argv);
    parser.process(application);
    swarmseg::applyStyle();
    QApplication::setApplicationDisplayName("SwarmSeg");
    QApplication::setDesktopFileName("org.swarmseg.SwarmSeg");

    swarmseg::MainWindow window;
    if (!parser.positionalArguments().isEmpty()) {
        // Qt's copy of a name has lost any bytes that are not UTF-8.
        const QString name = parser.positionalArguments().constFirst();
        char* const* const typed = std::find(argv + 1, argv + argc, name);
        window.open(typed != argv + argc ? swarmseg::losslessText(*typed) : name);
    }
    window.show();
    window.offerRecovery();
    return QApplication::exec();
}
