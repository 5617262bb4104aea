#pragma once

#include "ui/document/jobs.h"

#include <QStringList>
#include <filesystem>

class QImage;
class QWidget;

namespace swarmseg {

/// Asks where a file goes, and writes it on another thread.
class Exporter : public QObject {
    Q_OBJECT

public:
    /// Gives what the user should know about the file; mostly nothing.
    using Write = std::function<std::string(const std::filesystem::path& file, const Job& job)>;

    explicit Exporter(QWidget* window) : window_(window) {}
    /// Lets the exports finish: quitting is no reason to lose a file that the user asked for.
    ~Exporter() override { jobs_.wait(); }

    Jobs& jobs() { return jobs_; }

    void toFile(const QString& title, const std::string& name, const QStringList& filters,
                const Write& write);
    void toFolder(const QString& title, const Write& write);

    void toClipboard(const QString& text);
    void textToClipboard(const std::function<QString(const std::stop_token&)>& make);
    void toClipboard(const std::function<QImage(const std::stop_token&)>& draw);

Q_SIGNALS:
    void done(const QString& message);
    void noticed(const QString& notice);

private:
    void start(const QString& file, const Write& write);

    QWidget* window_;
    Jobs jobs_;
};

} // namespace swarmseg
