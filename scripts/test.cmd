@echo off
rem Installs what the tests need, then runs pytest with these arguments.
setlocal
cd /d "%~dp0.."
set "python=python"
where /q py && set "python=py -3"
%python% scripts\prepare.py --dev || exit /b 1
.venv\Scripts\python.exe -m pytest %*
