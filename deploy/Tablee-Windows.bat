@echo off
rem Double-click to serve Tablee on the local network. See docs/installing.md.
chcp 65001 >nul
title Tablée
if not exist "%~dp0launch.py" (
    echo Extrayez d’abord toute l’archive : clic droit, « Extraire tout ».
    echo First extract the whole archive: right-click, "Extract All".
    goto end
)
for %%P in ("py -3.13" "py -3.14" "py -3.12" "py -3.11" "python") do (
    %%~P -c "import sys; sys.exit(sys.hexversion < 0x030B0000)" <nul >nul 2>&1 && (
        %%~P "%~dp0launch.py" %*
        goto end
    )
)
echo Tablée a besoin de Python. Installez la version 3.13 depuis la page qui s’ouvre, puis recommencez.
echo Tablée needs Python. Install version 3.13 from the page that opens, then try again.
start "" https://www.python.org/downloads/windows/
:end
pause
